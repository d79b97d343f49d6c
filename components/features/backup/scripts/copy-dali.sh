# shellcheck shell=busybox
# Brings the copy of Dali's store up to date, while Dali may be writing or saving it. What is new since the last call is
# left in scratch/new-log, and in scratch/new-store if Dali has saved since.
. "${0%/*}/common.sh"

# These names change at each step of a save.
names_in_dali() {
  echo "$DALI"/store.* "$DALI"/daliinc*.xml "$DALI"/dalidet*.xml
}

# Dali appends to a log and then writes its new length at the start, so what lies past that length is unfinished.
copy_log() {
  [ -e "$DALI/$1" ] || return 0
  cat "$DALI/$1" > "$LATEST/$1" || return 1
  length=$(head -c 50 "$LATEST/$1" | sed -n 's|^<CRC>[0-9]*</CRC><SIZE>\([0-9A-F]\{16\}\)</SIZE>$|\1|p')
  length=$((0x${length:-0}))
  [ "$length" -gt 0 ] && [ "$length" -le "$(stat -c %s "$LATEST/$1")" ] && truncate -s "$length" "$LATEST/$1"
}

copy_saved_store() {
  seen_number=none
  rm -rf "$LATEST" && mkdir "$LATEST" && cp "$DALI/store.$number" "$LATEST" || return 1
  if [ -n "$edition" ] || [ -e "$DALI/dalisds.xml" ]; then
    cp "$DALI/dalisds$edition.xml" "$LATEST" && tail -c 16 "$LATEST/dalisds$edition.xml" | grep -q '</SDS>'
  else
    [ -e "$DALI/daliinc.xml" ] || [ -e "$DALI/dalidet.xml" ]
  fi
}

# Fails if Dali saved meanwhile. Such a copy would start healthy, and empty.
copy_store() {
  before=$(names_in_dali)
  set -- "$DALI"/store.*
  [ $# = 1 ] && [ -e "$1" ] || return 1
  number=${1##*.}
  case $number in "" | *[!0-9]*) return 1 ;; esac
  # Edition 0 has no number in its files' names, and is only a log.
  edition=${number#0}
  # The coalescer renames the log before it moves the pointer.
  [ ! -e "$DALI/daliinc$((number + 1)).xml" ] || return 1
  [ "$number" = "$seen_number" ] || copy_saved_store || return 1
  # The backup's own copy may be a link to these.
  rm -f "$LATEST"/dalidet* "$LATEST"/daliinc* "$LATEST/dalicoven.xml"
  copy_log "dalidet$edition.xml" && copy_log "daliinc$edition.xml" || return 1
  [ ! -e "$DALI/dalicoven.xml" ] || cp "$DALI/dalicoven.xml" "$LATEST" || return 1
  [ "$before" = "$(names_in_dali)" ]
}

seen_number=none seen_bytes=0 tries=1
[ ! -e scratch/seen ] || read -r seen_number seen_bytes < scratch/seen
until refuse_during_restore && copy_store; do
  [ $((tries += 1)) -le "${DALI_TRIES:-60}" ] || exit "$STORE_DAMAGED"
  sleep 1
done

rm -f scratch/new-store
changes_in_logs "$LATEST" > scratch/changes
bytes=$(stat -c %s scratch/changes)
if [ "$number" != "$seen_number" ] || [ "$bytes" -lt "$seen_bytes" ]; then
  offer_store "$LATEST"
  seen_bytes=0
fi
tail -c "+$((seen_bytes + 1))" scratch/changes > scratch/new-log
echo "$number $bytes" > scratch/seen
