#!/usr/bin/env bash
# deploy.sh STACK: updates the stack under the policy pack. The program itself refuses a loss that `confirm` does not accept.
set -euo pipefail
policy=$(cd "$(dirname "$0")/../../policy" && pwd)

npx hpcc-aks allow-me --stack "$1"
npx hpcc-aks upgrade --stack "$1" --yes --if-needed --policy-pack "$policy" --policy-pack-config "$policy/config.json"
