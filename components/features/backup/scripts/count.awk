# Counts the workunits, files and queries that Dali would load from a store and its logs, given in that order.
# A log is a series of <Header path>, in which <T name new> adds a node and <D name> deletes one: see `applyXmlDeltas`
# in HPCC-Platform, dali/base/dasds.cpp. It fails if the tags do not pair up.
BEGIN { RS = "<" }

function attribute(name) {
  if (!match(tag, "[ \t\n]" name "=\"[^\"]*")) return ""
  return substr(tag, RSTART + length(name) + 3, RLENGTH - length(name) - 3)
}

function count(node, change) {
  if (node ~ /^\/WorkUnits\/[^\/]+$/) workunits[node] = change > 0
  else if (node ~ /^\/Files(\/Scope)*\/(File|SuperFile)$/) files += change
  else if (node == "/QuerySets/QuerySet/Query") queries += change
}

function node_of(name, parent, node) {
  if (depth == 0) {
    in_log = name == "Header"
    node = in_log ? "/" attribute("path") "/" : ""
    gsub(/\[[^]]*\]/, "", node)
    gsub(/\/+/, "/", node)
    sub(/\/$/, "", node)
    return node
  }
  if (in_log && (name !~ /^[TD]$/ || attribute("name") == "")) return parent
  node = parent "/" (in_log ? attribute("name") : name)
  if (!in_log || attribute("new") == "1") count(node, 1)
  else if (name == "D") count(node, -1)
  return node
}

/^\// {
  if (ignored) ignored--
  else if (--depth < 0) exit
  next
}
NR > 1 && /^[^?!]/ {
  tag = substr($0, 1, index($0, ">") - 1)
  is_empty = substr(tag, length(tag)) == "/"
  if (ignored) { ignored += !is_empty; next }
  match(tag, /^[^ \t\n\/]+/)
  node = node_of(substr(tag, 1, RLENGTH), path[depth])
  if (is_empty) next
  # Nothing that counts lies below any other node, and nearly all of a store does.
  if (node ~ /^(\/WorkUnits|\/Files(\/Scope)*|\/QuerySets(\/QuerySet)?)?$/) path[++depth] = node
  else ignored = 1
}

END {
  if (depth || ignored) exit 1
  for (node in workunits) total += workunits[node]
  printf "workunits=%d,files=%d,queries=%d\n", total, files, queries
}
