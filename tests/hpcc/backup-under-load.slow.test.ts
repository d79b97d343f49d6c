import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { runInImage } from "../../components/scripts/hpcc-pods";
import { servicesOf } from "../../rehearsal/hpcc/esp";
import { runEcl } from "../../rehearsal/hpcc/work";
import { installedImages } from "../../rehearsal/pods/images";
import { tool } from "../../rehearsal/tools";
import { waitFor } from "../../rehearsal/wait";
import { command, foldersOf, refusal } from "../engine/backups";
import { Stack } from "../engine/stack";
import { describeWithHpcc, workunitsOf } from "./support";

const [BATCHES, AT_ONCE] = [4, 5];
const FILES = ["hot", "today", "yesterday", "before", "left", "right", "still"];

/** Every version of every file has 1,000 rows of one size, in a part on each data account. */
const PRELUDE = `IMPORT Std; Rec := {UNSIGNED4 n, UNSIGNED8 version};
  version(UNSIGNED v) := DATASET(1000, TRANSFORM(Rec, SELF.n := COUNTER, SELF.version := HASH64(WORKUNIT, v)), DISTRIBUTED);`;
const write = (name: string, version: number) =>
  `OUTPUT(version(${version}), , '~load::${name}', OVERWRITE, UNCOMPRESSED)`;
const rename = (from: string, to: string) => `Std.File.RenameLogicalFile('~load::${from}', '~load::${to}')`;
const job = (name: string, actions: string[]) =>
  `#WORKUNIT('name', '${name}'); ${PRELUDE} SEQUENTIAL(${actions.join(", ")}, OUTPUT(DATASET([{1}], {UNSIGNED n}), NAMED('answer')));`;

/** It overwrites one file, rotates three, and swaps two, so that every second swap leaves Dali's entries as they were. */
const cycle = (n: number) => [
  write("hot", 2 * n),
  "Std.File.DeleteLogicalFile('~load::before')",
  rename("yesterday", "before"),
  rename("today", "yesterday"),
  write("today", 2 * n + 1),
  ...[rename("left", "aside"), rename("right", "left"), rename("aside", "right")],
  `Std.System.Debug.Sleep(${5000 + n})`,
];
/**
 * Whether these are the files between two steps of a cycle, where HPCC may wait a minute for a lock. A backup from within
 * an OVERWRITE or a rename would have one too few.
 */
function isBetweenSteps(listed: string[]): boolean {
  const among = (...names: string[]) => names.filter((name) => listed.includes(name)).length;
  return (
    among("hot", "still") === 2 && among("left", "right", "aside") === 2 && among("today", "yesterday", "before") >= 2
  );
}
const summaryOf = (name: string) => `TABLE(DATASET('~load::${name}', Rec, THOR, OPT), {STRING20 name := '${name}',
  UNSIGNED4 total := COUNT(GROUP), BOOLEAN whole := MIN(GROUP, version) = MAX(GROUP, version)})`;
const READ = `#WORKUNIT('name', 'read'); ${PRELUDE} OUTPUT(${[...FILES, "aside"].map(summaryOf).join(" + ")}, NAMED('answer'));`;

/** Stalls each pass over the planes for 30 seconds, as a slow mount would, between one data account and the next. */
const SLOW_RESTIC = `#!/bin/sh
case "$*" in *" planes/data-1 "*) ;; *) exec real-restic "$@" ;; esac
real-restic "$@" &
until ls -l /proc/$!/fd 2> /dev/null | grep -q ballast; do [ -e /proc/$!/fd/1 ] || break; sleep 0.02; done
kill -STOP $! 2> /dev/null && echo "The pass stalls." && sleep 30 && kill -CONT $!
wait $!
`;

describeWithHpcc("real HPCC, backed up while Thor overwrites and rotates files", () => {
  let stack: Stack;
  let api, scratch: string, data: string[], ballast: string[], reader: string;
  const taken = new Map<string, { existed: string[]; output: string }>();
  const eclWatch = async () => (await servicesOf(stack.rehearsal)).eclWatch;

  const workunitNamed = async (Jobname: string) =>
    (await (await eclWatch()).call("WsWorkunits/WUQuery", { Jobname })).Workunits.ECLWorkunit[0].Wuid;

  async function filesNow(): Promise<string[]> {
    const { DFULogicalFiles } = await (await eclWatch()).call("WsDfu/DFUQuery", {});
    return DFULogicalFiles.DFULogicalFile.map(({ Name }) => Name.replace("load::", ""));
  }

  /** Without compiling it again. */
  async function runAgain(original: string) {
    const service = await eclWatch();
    const { Wuid } = await service.call("WsWorkunits/WURun", {
      Wuid: original,
      CloneWorkunit: "1",
      Cluster: "thor",
      Wait: "0",
    });
    const hasEnded = async () => {
      const { Workunit } = await sleep(500).then(() =>
        service.call("WsWorkunits/WUInfo", { Wuid, IncludeExceptions: "1" }),
      );
      return ["completed", "failed"].includes(Workunit.State) && Workunit;
    };
    const { State, Exceptions } = await waitFor("the job to end", hasEnded, 900);
    expect(State, JSON.stringify(Exceptions)).to.equal("completed");
    return (await service.call("WsWorkunits/WUResult", { Wuid, ResultName: "answer", SuppressXmlSchema: "1" })).Result
      .answer.Row;
  }

  const partsIn = (folder: string) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => /\._\d+_of_\d+/.test(name))
      .map((name) => join(folder, name));

  before(async () => {
    scratch = mkdtempSync(join(tmpdir(), "hpcc-aks-test-"));
    writeFileSync(join(scratch, "restic"), SLOW_RESTIC, { mode: 0o755 });
    const slow = { "/opt/bin/restic": join(scratch, "restic"), "/opt/bin/real-restic": tool("restic") };
    const images = installedImages().map((image) =>
      image.names.test("restic") ? { ...image, files: { ...image.files, ...slow } } : image,
    );
    stack = await Stack.open({ backup: true, thor_num_workers: 2 }, undefined, images);
    await stack.up();
    await stack.rehearsal.awaitPods();
    api = await stack.rehearsal.kubernetes();
    // Several backups run at once, and the CronJob would remove the Job of one before its command had read the result.
    await api.patch("/apis/batch/v1/namespaces/hpcc-backup/cronjobs/backup", {
      spec: { successfulJobsHistoryLimit: 50 },
    });
    data = await foldersOf(stack, "data");
    mkdirSync(join(data[0], "zz"));
    ballast = ["1", "2"].map((name) => join(data[0], "zz", `ballast${name}`));
    for (const file of ballast) {
      writeFileSync(file, "");
      truncateSync(file, 100e6);
    }
    await runEcl(await eclWatch(), "thor", job("first", FILES.map(write)));
    await runEcl(await eclWatch(), "thor", READ);
    reader = await workunitNamed("read");
  });
  after(async () => {
    await stack?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  it(`takes ${BATCHES * AT_ONCE} whole backups, each with a pass of 30 seconds or more`, async function () {
    this.timeout(60 * 60_000);
    await runEcl(await eclWatch(), "thor", job("load", [1, 2, 3, 4].flatMap(cycle)));
    const load = await workunitNamed("load");
    const call = (method, path, body) => (method === "PATCH" ? api.patch(path, body) : api.call(method, path, body));
    let [busy, jobs] = [true, 0];
    const working = (async () => {
      for (; busy; jobs++) await runAgain(load);
    })();
    // So that restic reads them in every pass.
    const touching = setInterval(() => ballast.forEach((file) => utimesSync(file, new Date(), new Date())), 500);
    const backUp = async (delay: number, attempts = 3) => {
      await sleep(delay);
      const existed = (await workunitsOf(await eclWatch())).map((line) => line.split(" ")[0]);
      const { code, stdout, output } = await stack.rehearsal.command(["backup", "--json"]);
      expect(code, output).to.equal(0);
      // On a busy machine restic can be past the ballast between two looks. Such a backup does not count.
      if (!output.includes("The pass stalls.") && attempts > 1) return backUp(0, attempts - 1);
      expect(output, output).to.include("The pass stalls.");
      taken.set(JSON.parse(stdout).id, { existed, output });
    };
    try {
      for (let batch = 0; batch < BATCHES; batch++) {
        const saving = batch === 2 && sleep(30_000).then(() => runInImage(call, "hpcc", "dalidiag $DALI -save"));
        await Promise.all([saving, ...Array.from({ length: AT_ONCE }, (_, index) => backUp(index * 7000))]);
      }
    } finally {
      busy = false;
      clearInterval(touching);
      await working;
    }
    console.log(`      Meanwhile Thor went through ${4 * jobs} cycles.`);
    expect(jobs).to.be.at.least(BATCHES);
  });

  it("restores each, and Thor then reads every file as one whole version", async function () {
    this.timeout(90 * 60_000);
    expect(taken.size).to.equal(BATCHES * AT_ONCE);
    for (const [id, { existed, output }] of taken) {
      await command(stack, "restore", id, "--yes", "--no-backup");
      const workunits = await workunitsOf(await eclWatch());
      expect(
        workunits.map((line) => line.split(" ")[0]),
        id,
      ).to.include.members(existed);
      expect(
        workunits.filter((line) => / (running|blocked)$/.test(line)),
        id,
      ).to.deep.equal([]);
      const listed = await filesNow();
      expect(isBetweenSteps(listed), `${listed.join()}\n${output}`).to.equal(true);
      const owners = data.flatMap(partsIn).map((path) => basename(path).replace(/\._\d_of_2$/, ""));
      expect(owners.sort(), output).to.deep.equal([...listed, ...listed].sort());
      const read = (await runAgain(reader))
        .filter(({ total }) => total > 0)
        .map(({ name, total, whole }) => `${name.trim()} ${total} ${whole}`);
      expect(read, output).to.have.members(listed.map((name) => `${name} 1000 true`));
      console.log(`      ${id} has ${listed.length} whole files.`);
    }
  });

  it("fails a backup and its restore by name, where a part is missing or shortened", async () => {
    const partOf = (name: string) => partsIn(data[0]).find((path) => path.includes(`/${name}._`));
    renameSync(partOf("still"), join(scratch, "part"));
    truncateSync(partOf("hot"), 12);
    const faults = [
      /load::still: its part data-1\S+ is missing/,
      /load::hot: its parts hold 6012 bytes, and should hold 12000/,
    ];
    const printed = await refusal(stack, "backup");
    const { id, manifest } = (await command(stack, "backup", "list")).backups.at(-1);
    expect(manifest.damaged).to.equal(2);
    for (const output of [printed, await refusal(stack, "restore", id, "--yes")])
      for (const fault of faults) expect(output).to.match(fault);
  });
});
