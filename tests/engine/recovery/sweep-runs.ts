// Fails or interrupts one step of a run, and sees `pulumi up`, or the commands that it prints, give a running HPCC.
import type { Operation } from "../../../rehearsal/world";
import { expectRecovered, type Mishap, recover, runInto } from "./mishaps";
import { DESTROY, type Stack, UP } from "../stack";
import { isMadeByAProvider } from "./sweep";

const PERSISTENT = { external_storage_desired: true };
const ACTIONS = { create: ["create"], update: ["update"], delete: ["delete"], replace: ["delete", "create"] };

interface Run {
  command: string[];
  mishaps: Mishap[];
  /** Takes the stack to just before the run, from empty or from the end of an earlier case. */
  prepare(stack: Stack): Promise<void>;
}

async function deployed(stack: Stack) {
  if (stack.azure.all("ManagedCluster").length > 0) return;
  stack.configure(PERSISTENT);
  await stack.up();
}

export const RUNS = {
  rebuild: {
    command: UP,
    mishaps: ["failure", "kill"],
    async prepare(stack) {
      await deployed(stack);
      const { serviceCidr } = stack.azure.all("ManagedCluster")[0].body.networkProfile;
      const service_cidr = serviceCidr === "10.50.0.0/16" ? "10.60.0.0/16" : "10.50.0.0/16";
      stack.configure({ ...PERSISTENT, service_cidr });
      await stack.consent();
    },
  },
  pool: {
    command: UP,
    mishaps: ["failure", "kill"],
    async prepare(stack) {
      stack.configure(PERSISTENT);
      await stack.up();
      stack.configure({ ...PERSISTENT, aks_node_size: "Standard_E8ds_v5" });
    },
  },
  up: {
    command: UP,
    mishaps: ["Ctrl-C", "kill"],
    async prepare(stack) {
      if (stack.rehearsal.leftovers().length > 0) await stack.destroy();
    },
  },
  destroy: { command: [...DESTROY, "--exclude-protected"], mishaps: ["failure", "Ctrl-C", "kill"], prepare: deployed },
} satisfies Record<string, Run>;

export type RunName = keyof typeof RUNS;
export type Case = Operation & { mishap: Mishap };

async function stepsOf(stack: Stack, run: RunName): Promise<Operation[]> {
  if (run !== "destroy")
    return (await stack.preview()).flatMap(({ op, urn }) => (ACTIONS[op] ?? []).map((action) => ({ action, urn })));
  const { resources } = (await stack.state()).deployment;
  return resources.filter((each) => !each.protect && !each.deletedWith).map(({ urn }) => ({ action: "delete", urn }));
}

/** Each step with each mishap, in a fixed order. The stack must be prepared. */
export async function casesOf(stack: Stack, run: RunName): Promise<Case[]> {
  return (await stepsOf(stack, run))
    .filter(({ urn }) => isMadeByAProvider(urn))
    .flatMap((step) => RUNS[run].mishaps.map((mishap: Mishap) => ({ ...step, mishap })))
    .sort((a, b) => titleOf(a).localeCompare(titleOf(b)));
}

export const titleOf = ({ mishap, action, urn }: Case) => `${mishap} at ${action} ${urn.split("::").pop()}`;

/**
 * The stack must be prepared.
 *
 * @returns the commands that `up` printed, or undefined if the step was only previewed: some updates prove needless.
 */
export async function sweepCase(stack: Stack, run: RunName, { mishap, ...step }: Case) {
  const start = stack.world.log.length;
  const reached = await runInto(stack, RUNS[run].command, mishap, step);
  const hadData = run !== "up";
  const commands = await recover(stack);
  await expectRecovered(stack, hadData ? start : stack.world.log.length);
  return reached && commands;
}
