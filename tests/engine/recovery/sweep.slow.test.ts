import fc from "fast-check";
import { useStack } from "../stack";
import { sweepOne, sweptResources } from "./sweep";
import { casesOf, type RunName, RUNS, sweepCase, titleOf } from "./sweep-runs";

const SEED = Number(process.env.SWEEP_SEED ?? 2026);
const pick = <T>(all: T[]): T => fc.sample(fc.constantFrom(...all), { seed: SEED, numRuns: 1, unbiased: true })[0];

describe(`a sample of the fault sweep (seed ${SEED})`, () => {
  const stack = useStack();

  it("recovers from a failed creation and a failed deletion", async function () {
    const urn = pick(await sweptResources(stack()));
    this.test.title += `: ${urn.split("::").pop()}`;
    await sweepOne(stack(), urn);
  });

  it("recovers from a run that ended badly", async function () {
    const run = pick(Object.keys(RUNS) as RunName[]);
    await RUNS[run].prepare(stack());
    const chosen = pick(await casesOf(stack(), run));
    this.test.title += `: ${run}, ${titleOf(chosen)}`;
    await sweepCase(stack(), run, chosen);
  });
});
