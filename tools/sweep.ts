// `npm run sweep [-- [SWEEP ...] [PART/PARTS] [--only TEXT]]`: the fault sweeps, or some of their cases.
import { parseArgs } from "node:util";
import { installMissing, REHEARSAL_TOOLS } from "../rehearsal/tools";
import { Stack } from "../tests/engine/stack";
import { sweepOne, sweptResources } from "../tests/engine/recovery/sweep";
import { casesOf, type RunName, RUNS, sweepCase, titleOf } from "../tests/engine/recovery/sweep-runs";

interface Trial {
  title: string;
  /** Gives the outcome, and any commands that had to be run. */
  attempt(stack: Stack): Promise<[outcome: string, ...commands: string[]]>;
}

async function resourceTrials(stack: Stack): Promise<Trial[]> {
  return (await sweptResources(stack)).map((urn) => ({
    title: urn.split("::").pop(),
    attempt: async (now) => [(await sweepOne(now, urn)) ? "recovered" : "recovered, with no deletion to fail"],
  }));
}

async function runTrials(stack: Stack, run: RunName): Promise<Trial[]> {
  await RUNS[run].prepare(stack);
  return (await casesOf(stack, run)).map((each) => ({
    title: titleOf(each),
    async attempt(now) {
      await RUNS[run].prepare(now);
      const commands = await sweepCase(now, run, each);
      if (commands === undefined) return ["was not reached"];
      return commands.length === 0 ? ["recovered"] : ["recovered by the printed commands", ...commands];
    },
  }));
}

/** Says whether every case passed. */
async function sweep(name: string, [part, parts]: number[], only: string) {
  let stack = await Stack.open();
  const all = await (name === "resources" ? resourceTrials(stack) : runTrials(stack, name as RunName));
  const trials = all.filter(({ title }) => title.includes(only)).filter((_, index) => index % parts === part - 1);
  const counts: Record<string, number> = {};
  for (const [index, { title, attempt }] of trials.entries()) {
    const [outcome, ...details] = await attempt(stack).catch(async (error) => {
      await stack.close();
      stack = await Stack.open();
      return ["FAILED", error.message];
    });
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    console.log([`${name} ${index + 1}/${trials.length}, ${title}: ${outcome}`, ...details].join("\n  "));
  }
  await stack.close();
  const summary = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
  console.log(`${name}: ${trials.length} of ${all.length} cases ran; ${summary.join("; ")}.`);
  return trials.length > 0 && counts.FAILED === undefined;
}

async function main() {
  const options = { only: { type: "string", default: "" } } as const;
  const { values, positionals: args } = parseArgs({ options, allowPositionals: true });
  const known = ["resources", ...Object.keys(RUNS)];
  const share = args.find((arg) => /^\d+\/\d+$/.test(arg)) ?? "1/1";
  const names = args.filter((arg) => arg !== share);
  if (names.some((name) => !known.includes(name))) throw new Error(`The sweeps are ${known.join(", ")}.`);
  const missing = installMissing(REHEARSAL_TOOLS);
  if (missing) throw new Error(missing);
  const passed = [];
  for (const name of names.length > 0 ? names : known)
    passed.push(await sweep(name, share.split("/").map(Number), values.only));
  return passed.every(Boolean) ? 0 : 1;
}

void main().then(process.exit);
