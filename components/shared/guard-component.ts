// The guard of a component that a program makes itself. `deploy` guards all of its components at once, in program/guard.ts.
import * as pulumi from "@pulumi/pulumi";
import type { Holding } from "../guard/holding";
import { judge, type Terms } from "../guard/judge";
import { DEFAULT_PREFIX } from "../settings/general";
import type { StackState } from "../state/stack-state";
import { mapValues } from "../util/values";
import { settled, whenKnown } from "./inputs";
import { exportCheckpoint, withState } from "./read-state";
import { confirmCommand, confirmedInConfig, failRun } from "./run";

export interface Guarded {
  /**
   * `deploy` made the component. It has then judged the update already, and it keeps the locks with a resource of its own.
   *
   * @internal
   */
  readonly inDeployment?: boolean;
}

export type Options = pulumi.ComponentResourceOptions | undefined;

/** Holdings are stated in the words of the settings. For each, this gives the argument's name and its value. */
type Wanted = Readonly<Record<string, readonly [argument: string, value: unknown]>>;
type Known<W extends Wanted> = { [Setting in keyof W]: pulumi.Unwrap<W[Setting][1]> };

export interface ComponentGuard<W extends Wanted> {
  readonly wanted: W;
  /** @param name A pattern for the component's name. */
  readonly holdings: (wanted: Known<W>, state: StackState, name: string) => readonly Holding[];
  /** Whether the argument `persistent` is true. */
  readonly keepsData?: boolean;
}

type Site = Readonly<{ location: pulumi.Input<string>; namePrefix?: pulumi.Input<string> }>;

/** What decides a component's resource group. */
export function siteWanted({
  location,
  namePrefix = DEFAULT_PREFIX,
}: Site): Record<"aks_azure_region" | "name_prefix", readonly [string, pulumi.Input<string>]> {
  // Azure takes "East US" too, and the provider sees no change in that.
  const region = whenKnown(location, (name) => name.toLowerCase().replaceAll(" ", ""));
  return { aks_azure_region: ["location", region], name_prefix: ["namePrefix", namePrefix] };
}

async function checkComponent<W extends Wanted>(name: string, guard: ComponentGuard<W>): Promise<[]> {
  const values = pulumi.output(mapValues(guard.wanted, ([, value]) => value));
  const [checkpoint, known, isSecret] = await Promise.all([
    exportCheckpoint(),
    settled(values),
    pulumi.isSecret(values),
  ]);
  // If a preview does not know an argument, the update is judged when it does.
  if (known === undefined) return [];
  const confirmed = confirmedInConfig();
  const terms: Terms = {
    confirmed,
    // Each component has a code of its own, and the setting must hold them all.
    howToConfirm: (code) => confirmCommand(confirmed === "" ? code : `${confirmed},${code}`),
    dataKeptBy: guard.keepsData === true ? "persistent" : undefined,
    howToUnprotect: (urns) =>
      ["To go on, unprotect them:", ...urns.map((urn) => `  pulumi state unprotect '${urn}'`)].join("\n"),
    nameOf: (setting) => `the argument ${guard.wanted[setting]?.[0] ?? setting} of ${name}`,
    mayShow: () => !isSecret,
  };
  const pattern = name.replace(/\W/g, "\\$&");
  const { refusal, warnings } = await withState(checkpoint, (state) =>
    judge(guard.holdings(known as Known<W>, state, pattern), terms),
  );
  if (refusal !== undefined) throw new Error(refusal);
  for (const warning of warnings) await pulumi.log.warn(warning);
  return [];
}

/** The component's options, with which neither it nor any child is registered until the guard has agreed. */
export function guarded<const W extends Wanted>(
  name: string,
  { inDeployment }: Guarded,
  opts: Options,
  guard: ComponentGuard<W>,
): Options {
  if (inDeployment === true) return opts;
  return pulumi.mergeOptions(opts, { dependsOn: checkComponent(name, guard).catch(failRun) });
}
