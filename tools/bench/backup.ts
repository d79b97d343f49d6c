// The backup's scripts against restic alone, on local files and a repository in a folder.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { BACKUP_POD } from "../../components/features/backup/plan";
import { sumOf, unlessThrown } from "../../components/util/values";
import { installMissing, onPath } from "../../rehearsal/tools";
import { fileInStore, Pod, script, store } from "../../tests/scripts/restic-support";

const ROUNDS = 7;
const BYTES = 2 * 2 ** 30;
const WORKUNITS = 1000;

interface Usage {
  readonly seconds: number;
  /** Which other work on the machine disturbs far less. */
  readonly cpuSeconds: number;
  readonly stdout: string;
}

type Round = Record<"alone" | "aloneAgain" | "first" | "second", Usage>;

/** Logical files of two parts each. Their bytes are random, so that restic finds nothing to share or to compress. */
function podWith(files: number, folders: number): Pod {
  const pod = new Pod();
  process.on("exit", () => pod.remove());
  // As components/features/backup/pod.ts sets them.
  Object.assign(pod.env, { GOMEMLIMIT: `${0.75 * BACKUP_POD.memoryMiB}MiB`, GOMAXPROCS: "2" });
  const workunits = Array.from({ length: WORKUNITS }, (_, index) => `W${index}`);
  const scopes = Array.from({ length: folders }, (): string[] => []);
  const bytes = Math.ceil(BYTES / files / 2);
  for (let index = 0; index < files; index++) {
    const [scope, name] = [`scope${index % folders}`, `file${index}`];
    scopes[index % folders].push(fileInStore(name, 2 * bytes, scope));
    for (const part of [1, 2])
      pod.write(`planes/data-1/${scope}/${part}`, { [`${name}._${part}_of_2`]: randomBytes(bytes) });
  }
  const catalogue = scopes.map((entries, index) => `<Scope name="scope${index}">${entries.join("")}</Scope>`);
  pod.write("planes/dali", { "store.1": "", "dalisds1.xml": store(workunits, `<Files>${catalogue.join("")}</Files>`) });
  execFileSync("sync");
  return pod;
}

async function timed(pod: Pod, command: readonly string[]): Promise<Usage> {
  const { code, stdout, output } = await pod.run([onPath("time")[0], "-o", "usage", "-f", "%e %U %S", ...command]);
  if (code !== 0) throw new Error(output);
  const [seconds, user, system] = readFileSync(pod.path("usage"), "utf8").split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, stdout };
}

async function timeRounds(): Promise<Round[]> {
  const pod = podWith(5000, 100);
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

/** Of all the pod's processes together. */
function residentMiB(pod: Pod): number {
  const kibOf = (id: string): number =>
    readlinkSync(`/proc/${id}/cwd`) === pod.root
      ? Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0)
      : 0;
  // A process may end while it is read.
  return Math.round(sumOf(readdirSync("/proc"), (id) => unlessThrown(() => kibOf(id)) ?? 0) / 1024);
}

/** One scope is the worst case, since restic holds a folder's whole listing. */
async function peakMemory(): Promise<object> {
  const pod = podWith(100_000, 1);
  const peaks: Record<string, object> = {};
  const measure = async (label: string, name: string, ...args: string[]): Promise<string> => {
    let peak = 0;
    const sampling = setInterval(() => (peak = Math.max(peak, residentMiB(pod))), 100);
    const { stdout, seconds } = await timed(pod, script(name, args));
    clearInterval(sampling);
    peaks[label] = { MiB: peak, seconds };
    return stdout;
  };
  await measure("first backup", "backup.sh");
  await measure("second backup", "backup.sh");
  const list = await measure("list", "restore.sh", "list");
  const snapshots: { id: string; tags: string[] }[] = JSON.parse(list.replace("result ", ""));
  const { id } = snapshots.find(({ tags }) => !tags.includes("format=2"));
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
    "restic alone, 2 GiB in 10,000 parts, s": over("alone"),
    "restic alone, unchanged, s": over("aloneAgain"),
    "first backup, s": over("first"),
    "unchanged second backup, s": over("second"),
    "first, against restic alone (at most 1.2)": over("first", "alone"),
    "second, against the first (at most 0.2)": over("second", "first"),
  });
  console.log(`Peak memory in MiB with 100,000 files of two parts; the pod's limit is ${BACKUP_POD.memoryMiB}.`);
  console.table(await peakMemory());
}
