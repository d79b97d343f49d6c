// `hpcc-aks backup list`
import { textsAmong } from "../../../components/util/values";
import { type StackOptions, untilInterrupted } from "../../shared/options";
import { type Report, table } from "../../shared/report";
import { openHpcc } from "../../stack/deployment";
import { type Backup, readableTime } from "./catalogue";
import { chooseRepository, listBackups, type SourceOptions } from "./repository";

const HEADINGS = ["Id", "Taken", "GiB", "Kind", "HPCC", "Workunits", "Files", "Queries"];

function rowOf({ id, time, bytes, manifest }: Backup): (string | number)[] {
  const known = [id, readableTime(time), bytes === null ? "" : (bytes / 2 ** 30).toFixed(2)];
  if (manifest === null) return [...known, "incomplete"];
  const { exact, hpcc_version: version, workunits, files, queries } = manifest;
  const kind = textsAmong(
    manifest.before_restore ? "before a restore" : exact ? "exact" : "online",
    manifest.damaged > 0 && `${manifest.damaged} damaged`,
    manifest.shrunk && "shrunk",
  );
  return [...known, kind.join(", "), version, workunits, files, queries];
}

export async function list(options: StackOptions & SourceOptions): Promise<Report> {
  const repository = chooseRepository(await openHpcc(options), options);
  const { account } = repository;
  const backups = await untilInterrupted((signal) => listBackups(repository, signal));
  return {
    json: { account, backups },
    lines:
      backups.length === 0
        ? [`The account ${account} holds no backup.`]
        : [`Backups in ${account}`, ...table([HEADINGS, ...backups.map(rowOf)])],
  };
}
