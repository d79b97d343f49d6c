# shellcheck shell=busybox
# The scripts that source this one use its variables.
# shellcheck disable=SC2034
# For BusyBox, in restic's image. The working directory holds `planes`, with a folder for each mount, and `scratch`.
set -eu

DALI=planes/dali
# A copy of the store that holds together. Dali's large values are backed up from where they lie.
STORE=scratch/dali-store
# Dali refuses to start beside more than one `store.*`, so a store that is half restored is never served.
UNFINISHED="$DALI/store.restoring"

export RESTIC_CACHE_DIR="${PWD%/}/scratch/cache" TMPDIR="${PWD%/}/scratch" RESTIC_PROGRESS_FPS=0.05 TZ=UTC

fail() {
  echo "$1" >&2
  exit "${2:-1}"
}
