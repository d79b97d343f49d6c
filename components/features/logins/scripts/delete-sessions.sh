# shellcheck shell=bash
# Deletes the whole tree, because a path with a wildcard can crash Dali.
daliadmin "server=$DALI" delete /Sessions nobackup
