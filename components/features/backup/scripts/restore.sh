# shellcheck shell=busybox
# The steps of `hpcc-aks restore`: `list`, `check SNAPSHOT` and `restore SNAPSHOT FOLDER...`.
. "$(dirname "$0")/common.sh"

# With no lock, since another stack's repository may only be read.
read_repository() {
  restic --no-lock "$@"
}

# Not through `restic dump`: BusyBox's tar cannot read its header for a file of 8 GiB or more.
restore_folder() {
  from=$1 to=$2
  shift 2
  read_repository restore "$snapshot:/$from" --target "$to" --exclude-xattr '*' "$@"
}

# A wrong password or snapshot must show before Dali's folder is emptied.
require_folders() {
  [ $# -gt 0 ] || fail "Name the folders to restore."
  for folder; do [ -d "planes/$folder" ] || fail "The folder $folder is not mounted, so nothing was changed."; done
  held=$(read_repository ls "$snapshot" /planes)
  for folder; do
    echo "$held" | grep -qxF "/planes/$folder" || fail "The backup does not hold $folder, so nothing was changed."
  done
}

restore() {
  require_folders "$@"
  touch "$UNFINISHED" "$UNFINISHED-too"
  for folder; do
    echo "Restoring $folder"
    if [ "planes/$folder" = "$DALI" ]; then
      find "$DALI" -mindepth 1 -maxdepth 1 ! -name 'store.restoring*' -exec rm -rf {} +
      restore_folder "$DALI" "$DALI"
      restore_folder "$STORE" "$DALI"
    else
      # What is there already is compared, and only the differences are written.
      restore_folder "planes/$folder" "planes/$folder" --delete --overwrite always
    fi
  done
  rm "$UNFINISHED-too" "$UNFINISHED"
}

step=${1:-} snapshot=${2:-}
case $step in
  list) snapshots=$(read_repository snapshots --json) && echo "result $snapshots" ;;
  # It decrypts and hashes every byte of this backup, and is not put off by damage to another.
  # By itself, dump takes a folder that it cannot read for the end of the backup.
  check) read_repository ls "$snapshot" > /dev/null && read_repository dump "$snapshot" / > /dev/null ;;
  restore) shift 2 && restore "$@" ;;
  *) fail "This Job is a template for hpcc-aks restore." ;;
esac
