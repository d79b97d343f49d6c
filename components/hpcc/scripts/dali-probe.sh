# shellcheck shell=bash
# A liveness probe. It fails only for a server that was connected to Dali, is no longer, and has no Job, which a restart
# would delete. An edit of its code restarts these servers on every live stack, which ends their jobs.

# HPCC writes this file once it has reached Dali.
[ -e "$SENTINEL" ] && [ -r /proc/net/tcp ] || exit 0
# One of Dali's ports in hexadecimal, then the state "established".
grep -Eiqs ':(@DALI_PORTS@) 01 ' /proc/net/tcp /proc/net/tcp6 && exit 0
# HPCC writes a file such as `hthor,job,w1,120.k8s` for each Job that it starts. 10.6.12 never removes it, because
# `deleteResource` in system/jlib/jcontainerized.cpp looks for another name.
compgen -G "*.k8s" > /dev/null && { jobs=$(timeout 20 kubectl get jobs -o name) || exit 0; }
for job in $jobs; do job=${job#*/}; compgen -G "${job//-/[-,]}[,.]*k8s" > /dev/null && exit 0; done
echo "The connection to Dali is lost."; exit 1
