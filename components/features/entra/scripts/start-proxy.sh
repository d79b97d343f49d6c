# shellcheck shell=sh
# oauth2-proxy reads its certificate once. The liveness probe compares this copy with the mounted one, and so restarts
# the container after a renewal.
cp @CERTIFICATE@ @SERVED@ && exec oauth2-proxy "$@"
