// How a feature states what it holds. guard/judge.ts decides from these alone what an update may do.
import type { GeneralSettings } from "../settings/general";
import type { DeployedGroup, InState } from "../state/stack-state";

/** Either whether the settings still ask for a thing, or a value that it was made with and the one that it would get. */
export type Support = boolean | readonly [deployed: string | number | boolean, planned: string | number | boolean];

/** By the setting that decides each. */
export type Supports = Readonly<Record<string, Support>>;

export interface Loss {
  /**
   * - `data` and `consent` are refused until `confirm` holds their code. No code allows `data` on a stack that keeps it.
   * - `notice` is for what comes back, or what the edit itself takes away. The run says so, and goes on.
   * - `none` matters only while Pulumi protects the resource.
   */
  readonly harm: "data" | "consent" | "notice" | "none";
  /** Completes "This update ...". */
  readonly what: string;
  /** A sentence on another way, besides taking the edit back. */
  readonly remedy?: string;
  /** The resource that is deleted or replaced. */
  readonly resource?: InState;
  /** For a loss that deletes no resource: what tells it from any other, earlier or later. It goes into the code. */
  readonly id?: string;
}

/** Something that the deployed stack has. */
export interface Holding {
  /** For other holdings' `inside`. */
  readonly name?: string;
  /** It is lost if one of these gives way. */
  readonly restsOn?: Supports;
  /** It is also lost with any of the holdings that have these names. */
  readonly inside?: readonly string[];
  /** A function is called only if the holding is lost, so it may look things up. It may find that there is no loss. */
  readonly loss: Loss | (() => Promise<Loss | undefined>);
}

export const givesWay = (support: Support): boolean =>
  typeof support === "boolean" ? !support : support[0] !== support[1];

/** A resource group's name holds the prefix, so a new region or prefix replaces the group and all that is in it. */
export function supportsOfGroup(
  settings: Pick<GeneralSettings, "aks_azure_region" | "name_prefix">,
  { region, prefix }: DeployedGroup,
): Supports {
  return { aks_azure_region: [region, settings.aks_azure_region], name_prefix: [prefix, settings.name_prefix] };
}

/** For a component that a program makes itself, and so has not left out. */
export type MayLeaveOut = Partial<Pick<GeneralSettings, "components">>;

export function keepsComponent(
  { components }: MayLeaveOut,
  component: GeneralSettings["components"][number],
): Supports {
  return { components: components?.includes(component) ?? true };
}
