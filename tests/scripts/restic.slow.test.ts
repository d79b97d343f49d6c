import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import type { Finished } from "../../rehearsal/run-process";
import { findTool } from "../../rehearsal/tools";
import {
  DALI,
  expectFailure,
  type Files,
  loaded,
  Pod,
  pointers,
  resultOf,
  script,
  StandInDali,
  store,
  succeeded,
} from "./restic-support";

interface Snapshot {
  readonly id: string;
  readonly tags: readonly string[];
}

const FOLDERS = ["dali", "data-1", "dll"];
const NOT_KEPT: Files = { "dalisds1.xml": store(["W1"]), "dalisds2.bin": "twin", "delta.progress": "" };
const ODD_NAMES = ["a b", "-rf", "*", "[x]", 'it\'s "$HOME"', "two\nlines", "back\\slash", "é日本", "n".repeat(255)];

/** Each entry's mode, and a file's time and content. Latin-1 keeps a name that is not UTF-8. */
function contents(folder: string): Record<string, string> {
  const entries = readdirSync(Buffer.from(folder, "latin1"), "latin1").flatMap((name) => {
    const path = Buffer.from(`${folder}/${name}`, "latin1");
    const stat = lstatSync(path);
    if (stat.isSymbolicLink()) return [[name, readlinkSync(path, "latin1")]];
    if (stat.isFile()) return [[name, `${stat.mode} ${stat.mtimeMs} ${readFileSync(path, "base64")}`]];
    const within = Object.entries(contents(`${folder}/${name}`)).map(([child, value]) => [`${name}/${child}`, value]);
    return [[name, String(stat.mode)], ...within];
  });
  return Object.fromEntries(entries);
}

const texts = (folder: string): Files =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, "utf8")]));

describe("the backup's scripts, with restic", () => {
  let pod: Pod;
  let first: { run: string; id: string; manifest: Snapshot; planes: Record<string, string> };

  const backUp = (env = {}, prelude = "") => pod.run(script("backup.sh", [], prelude), { env });
  const restoring = (args: string[], env = {}) => pod.run(script("restore.sh", args), { env });
  const list = async (): Promise<Snapshot[]> => JSON.parse(resultOf(await restoring(["list"])));
  const isManifest = ({ tags }: Snapshot) => tags.includes("format=2");
  const ofRun = (snapshots: Snapshot[], run: string) => snapshots.filter(({ tags }) => tags.includes(`run=${run}`));
  const dataOf = (snapshots: Snapshot[], run: string) => ofRun(snapshots, run).find((one) => !isManifest(one)).id;
  const planes = () => contents(pod.path("planes"));
  const withoutDali = (all: Record<string, string>) =>
    Object.fromEntries(Object.entries(all).filter(([name]) => !name.startsWith("dali/")));
  const daysAgo = (days: number) =>
    new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 19).replace("T", " ");

  before(async function () {
    if (!findTool("restic")) this.skip();
    pod = new Pod();
    pod.write("planes/dali", { ...DALI, ...NOT_KEPT });
    pod.write("planes/data-1", {
      ...Object.fromEntries(ODD_NAMES.map((name) => [`odd/${name}`, name])),
      "scope/part._1_of_1": randomBytes(100_000),
      "scope/same-size": "before",
      "closed/file": "kept",
      "was-a-file": "",
      // The rule that leaves out Dali's old editions must not reach these.
      "planes/dali/store.1": "a user's file",
    });
    writeFileSync(Buffer.from(pod.path("planes/data-1/odd/\xff"), "latin1"), "not UTF-8");
    pod.write("planes/dll", { "libW1.so": "code", "read-only": "text" });
    mkdirSync(pod.path("planes/dll/empty"));
    symlinkSync("libW1.so", pod.path("planes/dll/link"));
    for (const [name, mode] of Object.entries({
      "dll/libW1.so": 0o750,
      "dll/read-only": 0o400,
      "data-1/closed": 0o500,
    }))
      chmodSync(pod.path("planes", name), mode);
    utimesSync(pod.path("planes/data-1/scope/same-size"), 1e9, 1e9);
    const run = resultOf(await backUp({ EXACT: "true" }));
    const snapshots = await list();
    first = { run, id: dataOf(snapshots, run), manifest: snapshots.find(isManifest), planes: planes() };
    mkdirSync(pod.path("first"));
    execFileSync("cp", ["-a", "planes", "repository", "first"], { cwd: pod.root });
  });
  beforeEach(() => {
    pod.wrapRestic();
    for (const folder of ["planes", "repository"]) pod.empty(folder);
    execFileSync("cp", ["-a", "first/planes", "first/repository", "."], { cwd: pod.root });
  });
  after(() => pod?.remove());

  function expectRestored(): void {
    expect(withoutDali(planes())).to.deep.equal(withoutDali(first.planes));
    expect(texts(pod.path("planes/dali"))).to.deep.equal(DALI);
  }

  function changeEverything(): void {
    pod.empty("planes/dali");
    pod.write("planes/dali", { "store.7": "", "dalisds7.xml": store([]), "dalisds_9.bv2": "", "debug/.hidden": "" });
    for (const name of ["data-1/odd", "data-1/was-a-file", "dll/empty", "dll/read-only"])
      rmSync(pod.path("planes", name), { recursive: true });
    pod.write("planes/data-1", { "scope/same-size": "after!", "was-a-file/new": "", ".new": "", "new/[a]*": "" });
    pod.write("planes/dll", { empty: "now a file", "read-only": "other", "newer/f": "2" });
    chmodSync(pod.path("planes/dll/newer"), 0o555);
    utimesSync(pod.path("planes/data-1/scope/same-size"), 1e9, 1e9);
    chmodSync(pod.path("planes/dll/libW1.so"), 0o666);
    chmodSync(pod.path("planes/dll/read-only"), 0o400);
  }

  it("make the repository, and record what a restore is checked against", () => {
    expect(first.manifest.tags).to.have.members([
      `run=${first.run}`,
      `layers=${first.id.slice(0, 8)}`,
      ..."damaged=0 shrunk=false before_restore=false".split(" "),
      ..."format=2 hpcc_version=10.6.12 data_accounts=1 planes=dali+data-1+dll exact=true".split(" "),
      ..."workunits=3 files=1 queries=0".split(" "),
    ]);
  });

  it("put back names, modes, times and contents, and remove what was made since", async () => {
    changeEverything();
    succeeded(await restoring(["check", first.id]));
    succeeded(await restoring(["restore", first.id, ...FOLDERS]));
    expectRestored();
  });

  it("restore a new Dali that saves all the while, into empty planes", async () => {
    pod.empty("planes/dali");
    const dali = new StandInDali(pod.path("planes/dali"));
    const atStart = [...dali.workunits];
    pod.renew();
    let finished: Finished | undefined;
    const backup = pod.exec(script("backup.sh")).then((result) => (finished = result));
    while (!finished) {
      for (const steps = dali.save(); !steps.next().done;) await sleep(2);
      await Promise.race([backup, sleep(300)]);
    }
    const run = resultOf(finished);
    const snapshots = await list();
    for (const folder of FOLDERS) pod.empty(`planes/${folder}`);
    succeeded(await restoring(["restore", dataOf(snapshots, run), ...FOLDERS]));
    const workunits = loaded(pod.path("planes/dali"), pointers(pod.path("planes/dali")).join());
    expect(workunits).to.include.members(atStart);
    expect(ofRun(snapshots, run).find(isManifest).tags).to.include(`workunits=${workunits.length}`);
    expect(withoutDali(planes())).to.deep.equal(withoutDali(first.planes));
  });

  it("write no manifest if a file could not be read", async () => {
    writeFileSync(pod.path("planes/dll/secret"), "text", { mode: 0 });
    expectFailure(await backUp(), 3, "could not read a file");
    expect((await list()).filter(isManifest)).to.deep.equal([first.manifest]);
  });

  it("pass again over a file that could not be read at first", async () => {
    writeFileSync(pod.path("planes/dll/secret"), "text", { mode: 0 });
    pod.wrapRestic('real-restic "$@" || { set -- $?; rm planes/dll/secret; exit "$1"; }');
    expect((await backUp()).output).to.match(/saved.*saved.*^result /ms);
  });

  it("see a new content of the same size and time", async () => {
    pod.write("planes/data-1", { "scope/same-size": "after!" });
    utimesSync(pod.path("planes/data-1/scope/same-size"), 1e9, 1e9);
    await backUp();
    pod.write("planes/data-1", { "scope/same-size": "again!" });
    utimesSync(pod.path("planes/data-1/scope/same-size"), 1e9, 1e9);
    const run = resultOf(await backUp());
    pod.empty("planes/data-1");
    succeeded(await restoring(["restore", dataOf(await list(), run), ...FOLDERS]));
    expect(readFileSync(pod.path("planes/data-1/scope/same-size"), "utf8")).to.equal("again!");
  });

  it("say nothing alarming in a first backup, and wait for a role that Azure has not spread yet", async () => {
    pod.empty("repository");
    pod.wrapRestic('[ -e scratch/once ] && exec real-restic "$@"; touch scratch/once; echo "RESPONSE 403" >&2; exit 1');
    const finished = await backUp({}, "sleep() { :; }");
    resultOf(finished);
    expect(finished.output).to.include("so this waits").and.not.include("Is there a repository");
  });

  it("write no manifest for a Dali that has become empty", async () => {
    pod.empty("planes/dali");
    pod.write("planes/dali", { "store.1": "", "dalisds1.xml": store([]) });
    expectFailure(await backUp(), 1, "Dali is empty, and was not before");
    pod.empty("repository");
    resultOf(await backUp());
  });

  async function expectRefusal(steps: string[][], env: object, code: number, message: string): Promise<void> {
    const before = planes();
    for (const step of steps) expectFailure(await restoring(step, env), code, message);
    expect(planes()).to.deep.equal(before);
  }
  const everyStep = () => [["list"], ["check", first.id], ["restore", first.id, ...FOLDERS]];

  it("refuse a wrong password", async () => {
    const env = { RESTIC_PASSWORD: "wrong" };
    await expectRefusal(everyStep(), env, 12, "wrong password");
    expectFailure(await backUp(env), 12, "wrong password");
  });

  it("refuse to restore from no repository", async () => {
    pod.empty("repository");
    await expectRefusal(everyStep(), {}, 10, "repository does not exist");
    expect(readdirSync(pod.path("repository"))).to.deep.equal([]);
  });

  it("refuse to restore what the backup or the pod lacks", async () => {
    await expectRefusal([["restore", first.manifest.id, ...FOLDERS]], {}, 1, "does not hold dali");
    await expectRefusal([["restore", first.id, "dali", "sasha"]], {}, 1, "sasha is not mounted");
    await expectRefusal([["restore", first.id]], {}, 1, "Name the folders");
    pod.empty("planes/sasha");
    await expectRefusal([["restore", first.id, "dali", "sasha"]], {}, 1, "does not hold sasha");
  });

  /** The largest holds the files' contents, and the next the lists of their folders. */
  const packs = () =>
    readdirSync(pod.path("repository/data"), { recursive: true, encoding: "utf8" })
      .map((name) => pod.path("repository/data", name))
      .filter((path) => statSync(path).isFile())
      .sort((one, other) => statSync(other).size - statSync(one).size);

  it("store again what the repository has lost", async () => {
    rmSync(packs()[0]);
    const run = resultOf(await backUp());
    succeeded(await restoring(["check", dataOf(await list(), run)]));
  });

  it("find damage to the list of a folder", async () => {
    const pack = packs()[1];
    const bytes = readFileSync(pack);
    bytes[20] ^= 1;
    rmSync(pack);
    writeFileSync(pack, bytes);
    await expectRefusal([["check", first.id]], {}, 1, "ciphertext verification failed");
  });

  it("find a changed byte or a missing file in the repository", async () => {
    const [pack] = packs();
    const bytes = readFileSync(pack);
    bytes[50_000] ^= 1;
    rmSync(pack);
    await expectRefusal([["check", first.id]], {}, 1, "no such file");
    writeFileSync(pack, bytes);
    await expectRefusal([["check", first.id]], {}, 1, "ciphertext verification failed");
  });

  it("keep Dali and backups from a restore that was killed, and finish it when run again", async () => {
    changeEverything();
    // Each run is killed later than the last, and begins with what that one left.
    for (const restores of [1, 2, 3]) {
      const prelude = `left=${restores}; restic() {
        command restic "$@" || return
        case "$*" in *--target*) [ $((left -= 1)) != 0 ] || kill -9 $$ ;; esac
      }`;
      expect((await pod.run(script("restore.sh", ["restore", first.id, ...FOLDERS], prelude))).code).to.equal(1);
      expect(pointers(pod.path("planes/dali")).length).to.be.above(1);
      expectFailure(await backUp(), 1, "A restore is unfinished");
    }
    // As restic leaves a file that it has only begun.
    pod.write("planes/dll", { "libW1.so": "\0\0\0\0" });
    succeeded(await restoring(["restore", first.id, ...FOLDERS]));
    expectRestored();
  });

  /** Kills a restic that holds a lock while it waits for its input. */
  async function leaveLock(...args: string[]): Promise<void> {
    const locks = () => readdirSync(pod.path("repository/locks")).filter((name) => /^[\da-f]+$/.test(name));
    const holder = spawn("restic", ["--no-cache", ...args], { env: pod.env });
    const ended = once(holder, "close");
    while (locks().length === 0 && holder.exitCode === null) await sleep(20);
    holder.kill("SIGKILL");
    await ended;
    expect(locks()).to.have.length(1);
  }

  it("read and back up past the lock of a restic that was killed", async () => {
    await leaveLock("key", "passwd");
    expect(await list()).to.have.length(2);
    resultOf(await backUp());
    expect(readdirSync(pod.path("repository/locks"))).to.deep.equal([]);
  });

  it("keep whole backups by age and by number, whatever failed between them, and past a stale lock", async () => {
    const at = (days: number) =>
      `date() { case "$*" in *%Y-%m-%d\\ *) echo '${daysAgo(days)}' ;; *) command date "$@" ;; esac; }`;
    pod.write("planes/dll", { expired: randomBytes(1_000_000) });
    const expired = resultOf(await backUp({}, at(9)));
    rmSync(pod.path("planes/dll/expired"));
    const old = resultOf(await backUp({}, at(8)));
    writeFileSync(pod.path("planes/dll/secret"), "text", { mode: 0 });
    expectFailure(await backUp({}, at(7)), 3, "could not read a file");
    rmSync(pod.path("planes/dll/secret"));
    await leaveLock("backup", "--stdin");

    const byNumber = resultOf(await backUp({ KEEP_DAYS: "3" }));
    let kept = await list();
    expect([expired, old, first.run, byNumber].map((run) => ofRun(kept, run).length)).to.deep.equal([0, 2, 2, 2]);
    expect(Object.values(contents(pod.path("repository/data"))).join("").length).to.be.below(1_000_000);

    const byAge = resultOf(await backUp({ KEEP_DAYS: "1" }));
    kept = await list();
    expect([first.run, byNumber, byAge].map((run) => ofRun(kept, run).length)).to.deep.equal([2, 2, 2]);
    expect(kept).to.have.length(6);
    succeeded(await restoring(["check", first.id]));
  });
});
