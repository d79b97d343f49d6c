# shellcheck shell=bash
# Runs a script in HPCC's image. Kubernetes puts the last 4 KiB of this file into the pod's status.
eval "$1" > /dev/termination-log 2>&1
