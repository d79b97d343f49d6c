#!/bin/bash
# Prepares a restored Dali, and prints what it holds. It runs in HPCC's image, with Dali's address in $DALI.
# daliadmin exits with 0 even when it fails, so each result is counted and no exit code is read.

count() {
  daliadmin server="$DALI" count "$1" 2>&1 | sed -n 's/^Count of .* is: //p'
}

hold_jobs=@HOLD_JOBS@

# The ids of the ECL and DFU workunits in what a command of daliadmin prints.
ids() {
  daliadmin server="$DALI" "$@" 2>&1 | sed -n 's/^[0-9]*,"\?\([WD][0-9]\{8\}-[0-9-]*\).*/\1/p' | sort -u
}

set_state() {
  case $2 in D*) path="/DFU/WorkUnits/$2/Progress/@state" ;; *) path="/WorkUnits/$2/@state" ;; esac
  daliadmin server="$DALI" set "$path" "$1" > /dev/null 2>&1
}

remove() {
  daliadmin server="$DALI" delete "$1" nobackup > /dev/null 2>&1
  case "$(count "$1")" in
    [1-9]*) echo "Dali did not delete $2."; exit 1 ;;
  esac
}

# Nothing runs these any more, and HPCC would list them as running until someone opened each.
for id in $(ids wget '/WorkUnits/*[@state="running"]') $(ids wget '/WorkUnits/*[@state="blocked"]') \
  $(ids wget '/WorkUnits/*[@state="compiling"]') $(ids wget '/DFU/WorkUnits/*[Progress/@state="started"]'); do
  set_state failed "$id"
done

# Another stack's jobs could write to its databases and landing zones from here.
if [ "$hold_jobs" = true ]; then
  held=$({
    ids xget '/JobQueues/Queue/Item/@wuid'
    for state in submitted wait scheduled; do ids wget "/WorkUnits/*[@state=\"$state\"]"; done
  } | sort -u)
  for id in $held; do set_state aborted "$id"; done
  remove /JobQueues "the queues"
  remove /Schedule "the schedule"
  for id in $held; do echo "held $id"; done | head -n 100
fi

# An upgrade takes its backup while the queues are paused, and pauses them with this comment. Resume those.
paused='/JobQueues/Queue[@state="paused"][@stateDetails="*hpcc-aks upgrade*"]'
for _ in $(seq "$(count "$paused")"); do
  daliadmin server="$DALI" set "${paused}[1]/@state" active > /dev/null 2>&1
done

# End the browser sessions that were in the backup, because their logins may have been removed since.
remove /Sessions "the browser sessions"

echo counts "$(count '/WorkUnits/*')" "$(count /Files//File)" "$(count /Files//SuperFile)" "$(count /QuerySets/QuerySet/Query)"
