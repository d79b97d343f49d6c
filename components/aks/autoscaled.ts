// AKS changes a pool's count and patch version by itself, yet every update must send them; and it reports all pools
// inside the cluster, where only the system pool is written. Left alone, Pulumi shows a change after each refresh. Told
// to ignore them, Pulumi hides edits and resends stale counts and pools that are gone. So a tag records the revision
// last sent: they are ignored while nothing else has changed, and otherwise sent as Azure has them now.
import * as pulumi from "@pulumi/pulumi";
import type { Tags } from "../shared/contracts";
import { whenListed } from "../shared/inputs";
import { shortHash } from "../util/digest";
import { ignoreWhile } from "./ignore-while";

export const REVISION_TAG = "hpcc-aks-revision";

/** What someone may have edited in the portal. */
export interface EditableSettings {
  readonly enableAutoScaling?: boolean;
  readonly minCount?: number;
  readonly maxCount?: number;
  readonly nodeLabels?: Readonly<Record<string, string>>;
  readonly nodeTaints?: readonly string[];
}

/** What Azure has now. Empty if it has nothing yet. */
export interface LiveScale extends EditableSettings {
  readonly tags?: Readonly<Record<string, string>>;
  readonly provisioningState?: string;
  readonly count?: number;
}

export interface Autoscaled {
  readonly tags: Tags;
  readonly count: pulumi.Output<number>;
  readonly transform: pulumi.ResourceTransform;
}

/**
 * @param wanted All of the resource's inputs, as the settings give them.
 * @param properties The inputs that AKS changes.
 */
export function autoscaled(
  pool: EditableSettings & { readonly minCount: number; readonly maxCount: number },
  wanted: { readonly tags?: Tags },
  live: pulumi.Output<LiveScale>,
  properties: readonly string[],
): Autoscaled {
  const revision = pulumi.jsonStringify(wanted, sortKeys).apply((json) => shortHash(json, 16));
  const upToDate = pulumi
    .all([live, revision])
    .apply(
      ([now, next]) =>
        now.tags?.[REVISION_TAG] === next && now.provisioningState === "Succeeded" && summary(now) === summary(pool),
    );
  return {
    tags: whenListed(wanted.tags ?? {}, (tags) => ({ ...tags, [REVISION_TAG]: revision })),
    count: live.apply(({ count = 0 }) => Math.min(Math.max(count, pool.minCount), pool.maxCount)),
    transform: ignoreWhile(upToDate, properties),
  };
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Leaves out the labels and taints that AKS adds. */
function summary({
  enableAutoScaling,
  minCount,
  maxCount,
  nodeLabels = {},
  nodeTaints = [],
}: EditableSettings): string {
  const marks = [...Object.entries(nodeLabels).map((label) => label.join("=")), ...nodeTaints];
  const ours = marks.filter((mark) => !mark.startsWith("kubernetes.azure.com/"));
  return JSON.stringify([enableAutoScaling, minCount, maxCount, ours.sort()]);
}
