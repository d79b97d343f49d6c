import type { ChildProcess } from "node:child_process";
import { expect } from "chai";
import {
  added,
  DALI,
  expectFailure,
  type Files,
  loaded,
  log,
  Pod,
  pointers,
  script,
  StandInDali,
  succeeded,
} from "./restic-support";

describe("the backup's copy of Dali", () => {
  let pod: Pod;
  before(() => (pod = new Pod()));
  beforeEach(() => pod.empty("planes/dali"));
  after(() => pod.remove());

  /** The script waits before each command that reads a file, while Dali takes as many steps as `stepsAt` says. */
  async function copyDuringSaves(skipped: number, stepsAt: (command: number) => number): Promise<number> {
    pod.empty("planes/dali");
    const dali = new StandInDali(pod.path("planes/dali"));
    const steps = (function* () {
      yield* dali.save();
      yield* dali.save();
    })();
    const advance = (count: number) => Array.from({ length: count }, () => steps.next());
    advance(skipped);
    const atStart = [...dali.workunits];
    const waits = ["cp", "cat"].map((name) => `${name}() { echo read >&3; read -r _ <&3; command ${name} "$@"; }`);
    const prelude = [...waits, "sleep() { echo sleep >&3; read -r _ <&3; }"].join("\n");
    let commands = 0;
    const onStart = ({ stdio }: ChildProcess) => {
      const line = stdio[3] as NodeJS.ReadWriteStream;
      line.on("data", (word) => {
        advance(String(word) === "sleep\n" ? 1 : stepsAt(commands++));
        line.write("\n");
      });
    };
    succeeded(await pod.run(script("copy-dali.sh", [], prelude), { stdio: ["pipe", "pipe", "pipe", "pipe"], onStart }));
    const copy = pod.path("scratch/dali-latest");
    expect(pointers(copy)).to.have.length(1);
    const workunits = loaded(copy, pointers(copy)[0]);
    expect(workunits).to.include.members(atStart);
    expect(workunits).to.deep.equal(dali.workunits.slice(0, workunits.length));
    return commands;
  }

  it("holds every workunit from before its start, wherever in a save it falls", async () => {
    const STEPS_IN_TWO_SAVES = 22;
    for (let skipped = 0; skipped < STEPS_IN_TWO_SAVES; skipped++) {
      await copyDuringSaves(skipped, () => 0);
      for (const at of [1, 2, 3, 4])
        for (const steps of [1, 5]) await copyDuringSaves(skipped, (command) => (command === at ? steps : 0));
    }
  });

  const { "store.2": pointer, "dalisds2.xml": saved, ...rest } = DALI;
  const DAMAGED: Record<string, Files> = {
    "an empty folder": {},
    "a pointer alone": { "store.0": "" },
    "no pointer": { "dalisds2.xml": saved, ...rest },
    "two pointers": { ...DALI, "store.1": pointer },
    "no store": { "store.2": pointer, ...rest },
    "a store of no length": { ...DALI, "dalisds2.xml": "" },
    "a store without its end": { ...DALI, "dalisds2.xml": saved.slice(0, -20) },
    "a store without its start": { ...DALI, "dalisds2.xml": "\0".repeat(40) + saved.slice(40) },
    "a log that is cut short": { ...DALI, "daliinc2.xml": log(added("W3"), added("W4")).slice(0, -added("W4").length) },
    "a log with no header": { ...DALI, "daliinc2.xml": "rubbish" },
  };
  for (const [name, files] of Object.entries(DAMAGED)) {
    it(`refuses ${name}`, async () => {
      pod.write("planes/dali", files);
      pod.wrapRestic('echo "$*"');
      const finished = await pod.run(script("backup.sh"), { env: { DALI_TRIES: "1" } });
      expectFailure(finished, 1, "Dali's store is missing or damaged");
      expect(finished.output).not.to.include("manifest");
    });
  }
});
