#!/bin/bash
# Prepares a restored Dali, and prints what it holds. It runs in HPCC's image, with Dali's address in $DALI.
# daliadmin exits with 0 even when it fails, so each result is counted and no exit code is read.

count() {
  daliadmin server="$DALI" count "$1" 2>&1 | sed -n 's/^Count of .* is: //p'
}

# An upgrade takes its backup while the queues are paused, and pauses them with this comment. Resume those.
paused='/JobQueues/Queue[@state="paused"][@stateDetails="*hpcc-aks upgrade*"]'
for _ in $(seq "$(count "$paused")"); do
  daliadmin server="$DALI" set "${paused}[1]/@state" active > /dev/null 2>&1
done

# End the browser sessions that were in the backup, because their logins may have been removed since.
daliadmin server="$DALI" delete /Sessions nobackup > /dev/null 2>&1
case "$(count /Sessions)" in
  [1-9]*) echo "Dali did not delete the browser sessions."; exit 1 ;;
esac

echo counts "$(count '/WorkUnits/*')" "$(count /Files//File)" "$(count /Files//SuperFile)" "$(count /QuerySets/QuerySet/Query)"
