# Needs no credentials, so it also runs for forks. See docs/pull-requests.md.
name: Checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

# Naming the shell makes a pipeline fail when any part of it does.
defaults:
  run:
    shell: bash

jobs:
  checks:
    name: Lint, tests and a rehearsed preview
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - name: Use the runner's conda for the rehearsal's tools
        run: echo "$CONDA/condabin" >> "$GITHUB_PATH"
      - name: Pull the HPCC charts that the tests use
        run: |
          npm ci --ignore-scripts
          npx tsx tools/chart-versions.ts | xargs npm run chart --
      - name: Say which checks run without their data
        run: npx tsx tools/missing-data.ts >> "$GITHUB_STEP_SUMMARY"
      - name: Lint and test
        run: .ci/run --all
      - name: Rehearse a preview with the policy pack
        run: npm run rehearse -- preview --policy-pack policy --policy-pack-config policy/config.json

  # The official release also brings the real hosts of the program and the policy pack, which the job above stands in for.
  newest-pulumi:
    name: A whole deployment with the newest Pulumi CLI
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      # With no command it only installs the CLI.
      - uses: pulumi/actions@v7
        with:
          pulumi-version: latest
      - name: Use that CLI, and the runner's conda for the other tools
        run: |
          echo "HPCC_AKS_PULUMI=$(command -v pulumi)" >> "$GITHUB_ENV"
          echo "$CONDA/condabin" >> "$GITHUB_PATH"
          echo "Pulumi $(pulumi version)" >> "$GITHUB_STEP_SUMMARY"
      - name: Install the tools, and pull the HPCC charts
        run: |
          npm ci --ignore-scripts
          npx tsx tools/install-tools.ts
          npx tsx tools/chart-versions.ts | xargs npm run chart --
      - name: Say which checks run without their data
        run: npx tsx tools/missing-data.ts >> "$GITHUB_STEP_SUMMARY"
      - name: Deploy, check and destroy
        run: npx mocha --exit tests/engine/lifecycle.slow.test.ts
      - name: Rehearse a preview with the policy pack
        run: npm run rehearse -- preview --policy-pack policy --policy-pack-config policy/config.json
