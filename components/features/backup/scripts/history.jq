# Reads restic's list of snapshots. A backup can be restored if it has a manifest, which is in a snapshot's tags.
def manifests: [.[] | {time} + ([.tags[]? | split("=") | {(.[0]): .[1]}] | add) | select(.format)] | sort_by(.time);
def is_good: (.damaged // "0") == "0" and .shrunk != "true" and .before_restore != "true";

def was_used: any(manifests[]; [.workunits, .files, .queries] != ["0", "0", "0"]);

# Whether half or more of the files and queries have gone since the last good backup.
def has_shrunk($now):
  (manifests | map(select(is_good)) | last // {files: "0", queries: "0"} | (.files | tonumber) + (.queries | tonumber)) as $before
  | $before > 0 and 2 * $now <= $before;

# The ids to remove. The last $keep days stay, and at least $keep backups: after a long pause, the first new one would
# otherwise remove all the others. The last $keep good ones stay too, however many poor ones follow them. restic's own
# rules would count failed runs, and could part a manifest from its data.
def expired($keep):
  (now - $keep * 86400 | todate) as $since
  | (manifests | .[-$keep:] | first.time) as $oldest
  | [manifests | map(select(is_good)) | .[-$keep:][].time] as $good
  | .[]
  | select($oldest != null and .time < $since and .time < $oldest and (.time | IN($good[]) | not))
  | .id;
