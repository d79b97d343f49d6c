# The logical files that Dali would load from a store and its logs. A log is a series of <Header path>, in which
# <T name new> adds a node, <D name pos> deletes one, and <AC> and <AD> set and unset attributes: see `applyXmlDeltas` in
# HPCC-Platform, dali/base/dasds.cpp. Node 0 is the root, and -n is the <Attr> of the file n.
# The script that uses this defines before_change(file), and finds the files that are new or altered in `changed`.

# A node's attributes are kept as their text, with the latest first.
function attribute(text, name,    at) {
  if (!(at = index(text, "\" " name "=\""))) return ""
  text = substr(text, at + length(name) + 4)
  return substr(text, 1, index(text, "\"") - 1)
}

function unescape(text,    done) {
  if (!index(text, "&")) return text
  while (match(text, /&#[0-9]+;/)) {
    done = done substr(text, 1, RSTART - 1) sprintf("%c", substr(text, RSTART + 2, RLENGTH - 3) + 0)
    text = substr(text, RSTART + RLENGTH)
  }
  text = done text
  gsub(/&lt;/, "<", text)
  gsub(/&gt;/, ">", text)
  gsub(/&quot;/, "\"", text)
  gsub(/&apos;/, "'", text)
  gsub(/&amp;/, "\\&", text)
  return text
}

function name_of(node,    name, scope) {
  name = unescape(attribute(facts[node], "name"))
  scope = parent_of[node] in facts ? name_of(parent_of[node]) : ""
  return scope == "" || scope == "." ? name : scope "::" name
}

# The logs name a node by its place among its like. A list is kept in blocks, so that a deletion moves little.
function append(list, node,    last) {
  last = blocks[list] + 0
  if (!last || length(block[list, last]) >= 2048) blocks[list] = ++last
  block[list, last] = block[list, last] sprintf("%8d", node)
}

function nth(list, place, takes_out,    b, nodes) {
  for (b = 1; b <= blocks[list] + 0; b++) {
    nodes = block[list, b]
    if (8 * place > length(nodes)) { place -= length(nodes) / 8; continue }
    if (takes_out) block[list, b] = substr(nodes, 1, 8 * place - 8) substr(nodes, 8 * place + 1)
    return substr(nodes, 8 * place - 7, 8) + 0
  }
  return ""
}

function is_kept(parent, tag) {
  return parent == 0 ? tag == "Files" : parent > 0 && !(parent in is_file) && tag ~ /^(Scope|File|SuperFile)$/
}

function child(parent, tag, place) {
  if (parent in is_file) return tag == "Attr" ? -parent : ""
  return is_kept(parent, tag) ? nth(parent " " tag, place) : ""
}

function add(parent, tag) {
  if (!is_kept(parent, tag)) return parent in is_file ? child(parent, tag) : ""
  append(parent " " tag, ++last_node)
  parent_of[last_node] = parent
  if (tag == "File" || tag == "SuperFile") changed[last_node] = is_file[last_node] = 1
  return last_node
}

function remove(parent, tag, place,    node) {
  if (parent in is_file && tag == "Attr") { alter(parent); delete facts[-parent] }
  if (!is_kept(parent, tag) || (node = nth(parent " " tag, place, 1)) == "") return 0
  if (node in is_file) before_change(node)
  else while (remove(node, "File", 1) || remove(node, "SuperFile", 1) || remove(node, "Scope", 1)) continue
  delete changed[node]; delete is_file[node]; delete facts[node]; delete facts[-node]; delete parent_of[node]
  return 1
}

function alter(file) {
  if (file in facts) before_change(file)
  changed[file] = 1
}

# Reading a file sets attributes too, but none of these.
function set_attributes(node, text,    file) {
  if (text !~ /" (name|directory|partmask|numparts|modified|flags|lfnHash|size|compressedSize)="/) return
  file = node < 0 ? -node : node
  if (file in is_file) alter(file)
  facts[node] = text facts[node]
}

# Dali applies a node's deletions before its other changes, in whatever order they were written.
function apply(change, node,    items, count, i, item, text, tag, next_node) {
  count = split(items_of[change], items, " ")
  for (i = 1; i <= count; i++)
    if (tag_of[item = items[i]] == "D") remove(node, attribute(text_of[item], "name"), attribute(text_of[item], "pos"))
  for (i = 1; i <= count; i++) {
    text = text_of[item = items[i]]
    if (tag_of[item] == "AD") gsub(/="[^"]*"/, "=\"\"", text)
    if (tag_of[item] == "AC" || tag_of[item] == "AD") set_attributes(node, text)
  }
  for (i = 1; i <= count; i++) {
    if (tag_of[item = items[i]] != "T") continue
    text = text_of[item]
    tag = attribute(text, "name")
    if (attribute(text, "replace") == "1") remove(node, tag, 1)
    next_node = attribute(text, "new") attribute(text, "replace") ? add(node, tag) : child(node, tag, attribute(text, "pos"))
    if (next_node != "") apply(item, next_node)
  }
}

# Changes 1, 2 and 3 are the <Header>, its <Delta> and the <T> for the node at its path.
function apply_header(    steps, count, i, node, at) {
  count = split(attribute(text_of[1], "path"), steps, "/")
  for (node = i = 0; ++i <= count && node != ""; ) {
    if (steps[i] == "") continue
    at = index(steps[i] "[", "[")
    node = child(node, substr(steps[i], 1, at - 1), substr(steps[i], at + 1) + 0 ? substr(steps[i], at + 1) + 0 : 1)
  }
  if (node != "") apply(3, node)
  split("", items_of); split("", tag_of); split("", text_of)
  last_change = 0
}

# Each of these two gives the element's number, or nothing if it and all within it can be passed over.
function open_in_store(depth, parent, tag, text,    node) {
  if (depth == 0) return 0
  if ((node = add(parent, tag)) != "" && tag != "Files") facts[node] = text
  return node
}

function open_in_log(depth, parent, tag, text) {
  if (depth == 0 && attribute(text, "path") !~ /^\/?(Files([[\/].*)?)?$/) return ""
  if (depth > 2 && tag == "T" && attribute(text, "name") !~ /^(Files|Scope|File|SuperFile|Attr)$/) return ""
  tag_of[++last_change] = tag
  text_of[last_change] = text
  if (depth) items_of[parent] = items_of[parent] " " last_change
  return last_change
}

function read_xml(file, is_log,    record, end, is_empty, skipped, depth, open, tag, text, opened) {
  RS = "<"
  for (depth = skipped = 0; (getline record < file) > 0; ) {
    if (substr(record, 1, 1) == "/") {
      if (skipped) skipped--
      else if (--depth == 0 && is_log) apply_header()
      continue
    }
    if (!(end = index(record, ">"))) continue
    is_empty = substr(record, end - 1, 1) == "/"
    if (skipped) { skipped += !is_empty; continue }
    if (!match(record, /^[^ \t\n\/>?!]+/)) continue
    tag = substr(record, 1, RLENGTH)
    text = "\"" substr(record, RLENGTH + 1, end - RLENGTH - 1)
    if (index(text, "\n")) gsub(/"[ \t]*\n[ \t]*/, "\" ", text)
    opened = is_log ? open_in_log(depth, open[depth], tag, text) : open_in_store(depth, open[depth], tag, text)
    if (opened == "") skipped = !is_empty
    else if (!is_empty) open[++depth] = opened
  }
  close(file)
  RS = "\n"
}

function has_new_store(    record, status) {
  RS = "<"
  status = (getline record < "scratch/new-store")
  close("scratch/new-store")
  RS = "\n"
  return status >= 0
}

function read_catalogue() {
  if (has_new_store()) {
    split("", facts); split("", parent_of); split("", is_file); split("", changed); split("", blocks); split("", block)
    read_xml("scratch/new-store", 0)
  }
  read_xml("scratch/new-log", 1)
}
