name: careless
description: The real deployment, spoilt in one way for each mandatory rule
main: index.ts
runtime:
  name: nodejs
  options:
    tsconfig: ../../../tsconfig.pulumi.json
