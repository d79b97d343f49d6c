# shellcheck shell=busybox
# Takes one backup: a snapshot of the planes and, only if every file was read, a second one that holds its manifest.
here=$(dirname "$0")
. "$here/common.sh"

# A pass that takes longer is done again, so that little changes between the copy of Dali and that of the files.
LONG_PASS_SECONDS=${LONG_PASS_SECONDS:-300}
DALI_TRIES=${DALI_TRIES:-60}
# With none named, restic sends an empty tier, which Microsoft's emulator refuses.
TIER=--option=azure.access-tier=Cool
DAMAGED="Dali's store is missing or damaged, so nothing is backed up."

refuse_during_restore() {
  [ ! -e "$UNFINISHED" ] || fail "A restore is unfinished, so nothing is backed up. Run hpcc-aks restore again."
}

# These names change at each step of a save.
names_in_dali() {
  echo "$DALI"/store.* "$DALI"/daliinc*.xml "$DALI"/dalidet*.xml
}

# Dali appends to a log and then writes its new length at the start, so what lies past that length is unfinished.
copy_log() {
  [ -e "$DALI/$1" ] || return 0
  cat "$DALI/$1" > "$STORE/$1" || return 1
  length=$(head -c 50 "$STORE/$1" | sed -n 's|^<CRC>[0-9]*</CRC><SIZE>\([0-9A-F]\{16\}\)</SIZE>$|\1|p')
  length=$((0x${length:-0}))
  [ "$length" -gt 0 ] && [ "$length" -le "$(stat -c %s "$STORE/$1")" ] && truncate -s "$length" "$STORE/$1"
}

# Fails if Dali saved meanwhile. Such a copy would start healthy, and empty.
copy_store() {
  rm -rf "$STORE" && mkdir "$STORE"
  before=$(names_in_dali)
  set -- "$DALI"/store.*
  [ $# = 1 ] && [ -e "$1" ] || return 1
  number=${1##*.}
  case $number in "" | *[!0-9]*) return 1 ;; esac
  # Edition 0 has no number in its files' names, and is only a log.
  edition=${number#0}
  # The coalescer renames the log before it moves the pointer.
  [ ! -e "$DALI/daliinc$((number + 1)).xml" ] || return 1
  cp "$1" "$STORE" || return 1
  if [ -n "$edition" ] || [ -e "$DALI/dalisds.xml" ]; then
    cp "$DALI/dalisds$edition.xml" "$STORE" && tail -c 16 "$STORE/dalisds$edition.xml" | grep -q '</SDS>' || return 1
  else
    [ -e "$DALI/daliinc.xml" ] || [ -e "$DALI/dalidet.xml" ] || return 1
  fi
  copy_log "dalidet$edition.xml" && copy_log "daliinc$edition.xml" || return 1
  [ ! -e "$DALI/dalicoven.xml" ] || cp "$DALI/dalicoven.xml" "$STORE" || return 1
  [ "$before" = "$(names_in_dali)" ]
}

copy_store_patiently() {
  tries=1
  until refuse_during_restore && copy_store; do
    [ $((tries += 1)) -le "$DALI_TRIES" ] || fail "$DAMAGED"
    sleep 1
  done
}

counts() {
  for part in sds det inc; do
    [ ! -e "$STORE/dali$part$edition.xml" ] || cat "$STORE/dali$part$edition.xml"
  done | awk -f "$here/count.awk"
}

# restic ends with 10 if there is no repository yet, and with 11 if it is locked, perhaps by a pod that was killed.
in_repository() {
  wait_for_lock=$1
  shift
  restic "$TIER" "$@" && return || status=$?
  case $status in
    10) echo "This is the first backup, so the repository is made now." && restic "$TIER" init ;;
    11) restic unlock ;;
    *) return "$status" ;;
  esac && restic "$TIER" --retry-lock "$wait_for_lock" "$@"
}

# Both snapshots have one time, so they expire together.
snapshot() {
  in_repository 15m backup --host hpcc --time "$taken" --tag "run=$run" --no-scan "$@"
}

copy_everything() {
  taken=$(date '+%Y-%m-%d %H:%M:%S')
  run=$(cat /proc/sys/kernel/random/uuid)
  echo "Copying Dali's store"
  copy_store_patiently
  # A node may number a share's files anew at each mount.
  snapshot --ignore-inode --exclude "${PWD%/}/$DALI/*" --exclude "!${PWD%/}/$DALI/dalisds_*.bv2" planes/* "$STORE"
}

# restic ends with 3 if it could not read a file, as when a job on another node deletes one under it.
copy_every_file() {
  for _ in 1 2 3; do
    copy_everything && refuse_during_restore && return || status=$?
    [ "$status" = 3 ] || break
  done
  fail "The backup failed, or could not read a file. It does not count, and no older one was removed." "$status"
}

# A copy of an emptied Dali would become the latest backup, and in time push the good ones out.
refuse_emptied_dali() {
  [ "$counted" = workunits=0,files=0,queries=0 ] || return 0
  snapshots=$(restic --no-lock snapshots --host hpcc --json)
  was_used=$(printf '%s' "$snapshots" | jq 'any(.[].tags[]?; test("^(workunits|files|queries)=[1-9]"))')
  [ "$was_used" = false ] ||
    fail "Dali is empty, and was not before, so this backup does not count. Restore one; or, if you meant it, run any job."
}

write_manifest() {
  counted=$(counts) || fail "$DAMAGED"
  refuse_emptied_dali
  planes=$(cd planes && echo * | tr ' ' +)
  manifest="format=1,hpcc_version=$HPCC_VERSION,data_accounts=$DATA_ACCOUNTS,planes=$planes,exact=${EXACT:-false},$counted"
  echo "$manifest" | tr , '\n' > scratch/manifest
  # In the tags too, so that one call lists every backup.
  snapshot --quiet --tag "$manifest" scratch/manifest
}

remove_expired() {
  snapshots=$(restic --no-lock snapshots --host hpcc --json) || return
  ids=$(printf '%s' "$snapshots" | jq -r --argjson keep "$KEEP_DAYS" -f "$here/expired.jq") || return
  # Each id is an argument of its own.
  # shellcheck disable=SC2086
  [ -z "$ids" ] || in_repository 0s forget --quiet --prune $ids
}

# While HPCC is stopped, nothing is done that can wait.
is_exact() {
  [ "${EXACT:-false}" = true ]
}

started=$(date +%s)
# restic trusts its index, and would not store again what the repository has lost.
is_exact || in_repository 0s repair index --quiet || echo "The repository's index could not be checked this time."
copy_every_file
is_exact || [ $(($(date +%s) - started)) -lt "$LONG_PASS_SECONDS" ] || copy_every_file
write_manifest
echo "result $run"
is_exact || remove_expired || echo "The backup is whole, but old ones could not be removed. The next one tries again."
