// What `pulumi stack export` says of a stack's resources, and of work that an earlier run left unfinished.
import { z } from "zod";

const resource = z.object({
  urn: z.string(),
  type: z.string(),
  id: z.string().optional(),
  inputs: z.record(z.string(), z.unknown()).default({}),
  outputs: z.unknown().optional(),
  protect: z.boolean().default(false),
  created: z.string().optional(),
  modified: z.string().optional(),
  deletedWith: z.string().optional(),
  pendingReplacement: z.boolean().default(false),
  /** It has been replaced, and the next update deletes it. */
  delete: z.boolean().optional(),
});
const exported = z.object({
  deployment: z
    .object({
      resources: z.array(resource).nullish(),
      pending_operations: z.array(z.object({ type: z.string(), resource })).nullish(),
    })
    // A stack that has never been updated has none.
    .nullable()
    .transform((deployment) => deployment ?? {}),
});

export type Recorded = z.output<typeof resource>;

export interface Checkpoint {
  /** Every current resource in the state, with those of the user's own program. */
  readonly all: readonly Recorded[];
  /** What exists, as far as Pulumi knows. */
  readonly resources: readonly Recorded[];
  /** Deleted for a replacement that was never made. */
  readonly pendingReplacements: readonly Recorded[];
  /** Being made when Pulumi was killed. Each may exist, though Pulumi has no record of it. */
  readonly pendingCreates: readonly Recorded[];
  /** Being deleted when Pulumi was killed. Each may be gone, though Pulumi still records it. */
  readonly pendingDeletes: readonly Recorded[];
}

/** The components' children, and the owners' grants. A program's other resources may be under way in this very run. */
const isOurs = ({ urn }: Recorded): boolean => /(::|\$)hpcc:azure:|RoleAssignment::\w+-owner-[\da-f-]{36}$/.test(urn);

export function readCheckpoint(document: unknown): Checkpoint | undefined {
  const deployment = exported.safeParse(document).data?.deployment;
  if (deployment === undefined) return undefined;
  const ours = (deployment.resources ?? []).filter(isOurs);
  const resources = ours.filter(({ pendingReplacement }) => !pendingReplacement);
  const pending = (operation: string): Recorded[] =>
    (deployment.pending_operations ?? [])
      .flatMap((each) => (each.type === operation ? each.resource : []))
      .filter(isOurs);
  return {
    all: (deployment.resources ?? []).filter((each) => each.delete !== true),
    resources,
    pendingReplacements: ours.filter(({ pendingReplacement }) => pendingReplacement),
    // Pulumi keeps such a note even after a later run has made the resource.
    pendingCreates: pending("creating").filter((each) => !resources.some(({ urn }) => urn === each.urn)),
    pendingDeletes: pending("deleting"),
  };
}

export const nameOf = ({ urn }: Pick<Recorded, "urn">): string => urn.slice(urn.lastIndexOf("::") + 2);
export const kindOf = ({ type }: Recorded): string => type.slice(type.lastIndexOf(":") + 1);

/** The step that starts a stopped HPCC names the version, so that it runs again for each new one. */
export function resumeStep(version: string): string {
  return `resume ${version}`;
}

/** A step that this run will repeat counts as still to be done. If its version is a secret, that cannot be told. */
export function withoutRerunResume(checkpoint: Checkpoint, version: string): Checkpoint {
  const resources = checkpoint.resources.filter((each) => {
    const { create } = each.inputs;
    return nameOf(each) !== "hpcc-resume" || typeof create !== "string" || create === resumeStep(version);
  });
  return { ...checkpoint, resources };
}
