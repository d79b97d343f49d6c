import { z } from "zod";
import type { Found, StackState } from "./stack-state";

const release = z.object({ version: z.string(), namespace: z.string(), values: z.record(z.string(), z.unknown()) });

/** HPCC's Helm release, as it was last sent to Helm. */
export function deployedRelease(state: StackState, component = "hpcc"): Found<z.output<typeof release>> | undefined {
  return state.find("HpccRelease/Release", `${component}-release`, release)[0];
}
