# Reads restic's list of snapshots, and prints the ids to remove. It keeps the last $keep days, and at least $keep whole
# backups: after a long pause, the first new backup would otherwise remove all the others. A backup is whole if it has
# a manifest. restic's own rules would count failed runs too, and could part a manifest from its data.
(now - $keep * 86400 | todate) as $since
| [.[] | select(any(.tags[]?; startswith("format="))) | .time] as $whole
| ($whole | sort | .[-$keep:] | first) as $oldest
| .[]
| select($oldest != null and .time < $since and .time < $oldest)
| .id
