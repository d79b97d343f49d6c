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

jobs:
  checks:
    name: Lint, tests and a rehearsed preview
    runs-on: ubuntu-24.04
    timeout-minutes: 45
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
      - name: Pull the oldest and the newest HPCC chart
        run: |
          npm ci --ignore-scripts
          npm run chart -- 9.4.4 10.6.12
      - name: Lint and test
        run: .ci/run
      - name: Rehearse a preview with the policy pack
        run: npm run rehearse -- preview --policy-pack policy --policy-pack-config policy/config.json
