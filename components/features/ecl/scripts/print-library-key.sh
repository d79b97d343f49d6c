# shellcheck shell=bash
# Prints the key that signed HPCC's standard library. An image that was built without signing has none.
key=/opt/HPCCSystems/etc/HPCCSystems/rpmnew/pub.key
[ ! -e "$key" ] || base64 -w 0 "$key"
