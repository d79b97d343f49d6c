// The backup's scripts against restic alone, on local files and a repository in a folder.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { BACKUP_POD } from "../../components/features/backup/plan";
import { installMissing, onPath } from "../../rehearsal/tools";
import { Pod, script, store } from "../../tests/scripts/restic-support";

const ROUNDS = 7;
const BYTES = 2 * 2 ** 30;
const WORKUNITS = 1000;

interface Usage {
  readonly seconds: number;
  /** Which other work on the machine disturbs far less. */
  readonly cpuSeconds: number;
  /** Of the largest process. */
  readonly peakMiB: number;
  readonly stdout: string;
}

type Round = Record<"alone" | "aloneAgain" | "first" | "second", Usage>;

/** Random bytes, so that restic finds nothing to share or to compress. */
function podWith(files: number, folders: number): Pod {
  const pod = new Pod();
  process.on("exit", () => pod.remove());
  // As components/features/backup/pod.ts sets them.
  Object.assign(pod.env, { GOMEMLIMIT: `${0.75 * BACKUP_POD.memoryMiB}MiB`, GOMAXPROCS: "2" });
  const workunits = Array.from({ length: WORKUNITS }, (_, index) => `W${index}`);
  pod.write("planes/dali", { "store.1": "", "dalisds1.xml": store(workunits) });
  for (let index = 0; index < files; index++)
    pod.write(`planes/data-1/scope${index % folders}`, {
      [`file${index}._1_of_1`]: randomBytes(Math.ceil(BYTES / files)),
    });
  execFileSync("sync");
  return pod;
}

async function timed(pod: Pod, command: readonly string[]): Promise<Usage> {
  const { code, stdout, output } = await pod.run([onPath("time")[0], "-o", "usage", "-f", "%e %U %S %M", ...command]);
  if (code !== 0) throw new Error(output);
  const [seconds, user, system, peakKiB] = readFileSync(pod.path("usage"), "utf8").split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, peakMiB: Math.round(peakKiB / 1024), stdout };
}

async function timeRounds(): Promise<Round[]> {
  const pod = podWith(10_000, 100);
  // One key for every round, since restic fits a key's cost to how busy the machine is when it makes it.
  await timed(pod, ["restic", "init", "--repo", "new-repository"]);
  const twice = async (command: readonly string[]): Promise<Usage[]> => {
    pod.empty("repository");
    execFileSync("cp", ["-a", "new-repository/.", "repository"], { cwd: pod.root });
    execFileSync("sync");
    return [await timed(pod, command), await timed(pod, command)];
  };
  const commands = { alone: ["restic", "backup", "planes"], ours: script("backup.sh") };
  const rounds: Round[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const times: Record<string, Usage[]> = {};
    // Each goes first in turn, so that a busy moment falls on both alike.
    for (const name of round % 2 ? ["alone", "ours"] : ["ours", "alone"]) times[name] = await twice(commands[name]);
    rounds.push({ alone: times.alone[0], aloneAgain: times.alone[1], first: times.ours[0], second: times.ours[1] });
  }
  pod.empty(".");
  return rounds;
}

/** In MiB. One folder is the worst case, since restic holds a folder's whole listing. */
async function peakMemory(): Promise<Record<string, number>> {
  const pod = podWith(100_000, 1);
  const peaks: Record<string, number> = {};
  const measure = async (label: string, name: string, ...args: string[]): Promise<string> => {
    const { stdout, peakMiB } = await timed(pod, script(name, args));
    peaks[label] = peakMiB;
    return stdout;
  };
  await measure("first backup", "backup.sh");
  await measure("second backup", "backup.sh");
  const list = await measure("list", "restore.sh", "list");
  const snapshots: { id: string; tags: string[] }[] = JSON.parse(list.replace("result ", ""));
  const { id } = snapshots.find(({ tags }) => !tags.includes("format=1"));
  await measure("check", "restore.sh", "check", id);
  pod.empty("planes/data-1");
  await measure("restore", "restore.sh", "restore", id, "dali", "data-1");
  return peaks;
}

function spread(values: readonly number[]): string {
  const sorted = [...values].sort((a, b) => a - b).map((value) => value.toFixed(2));
  return `${sorted[(sorted.length - 1) / 2]} (${sorted[0]} to ${sorted.at(-1)})`;
}

export async function benchBackup(): Promise<void> {
  const missing = installMissing(["restic", "jq"]);
  if (missing) throw new Error(missing);
  if (onPath("time").length === 0) throw new Error("The backup is measured with GNU time. Install the package time.");
  const rounds = await timeRounds();
  const over = (run: keyof Round, against?: keyof Round) => {
    const figure = (key: "seconds" | "cpuSeconds"): string =>
      spread(rounds.map((round) => round[run][key] / (against ? round[against][key] : 1)));
    return { elapsed: figure("seconds"), CPU: figure("cpuSeconds") };
  };
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}, load ${loadavg()[1].toFixed(1)}, ` +
      `${onPath("busybox").length > 0 ? "BusyBox" : "no BusyBox"}; medians and ranges of ${ROUNDS} rounds.`,
  );
  console.table({
    "restic alone, 2 GiB in 10,000 files, s": over("alone"),
    "restic alone, unchanged, s": over("aloneAgain"),
    "first backup, s": over("first"),
    "unchanged second backup, s": over("second"),
    "first, against restic alone (at most 1.2)": over("first", "alone"),
    "second, against the first (at most 0.2)": over("second", "first"),
  });
  console.log(`Peak memory in MiB with 100,000 files; the pod's limit is ${BACKUP_POD.memoryMiB}.`);
  console.table(await peakMemory());
}
