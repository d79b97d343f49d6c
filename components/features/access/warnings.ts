// The warnings for someone who can use or reach the deployed stack, and could not after this update.
import { z } from "zod";
import type { Principal } from "../../shared/contracts";
import type { Update } from "../../shared/feature";
import { NO_OUTPUTS, type StackState } from "../../state/stack-state";
import { canonicalCidr, overlaps, prefixLength } from "../../util/cidr";
import { type Diagnostic, warnings } from "../../util/diagnostics";

const GUID_PATTERN = "([0-9a-fA-F-]{36})";

export interface Role {
  readonly title: string;
  /** The setting that gives it. */
  readonly setting: string;
  /** The object ids that hold it now. */
  readonly before: readonly string[];
  readonly after: readonly Principal[];
}

export interface AllowList {
  /** What it admits to. */
  readonly title: string;
  /** The setting that adds to it. */
  readonly setting: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** The object ids in the names of some role assignments. */
export function grantedTo(state: StackState, type: string, stem: string): string[] {
  return state
    .find(type, `${stem}-${GUID_PATTERN}`, NO_OUTPUTS)
    .flatMap(({ captured }) => captured.map((id) => id.toLowerCase()));
}

export function losingRole({ before, after }: Pick<Role, "before" | "after">): string[] {
  return [...new Set(before)].filter((id) => !after.some(({ objectId }) => objectId.toLowerCase() === id));
}

function lastDeployer(state: StackState): { object_id?: string; address?: string } {
  const shape = z.object({ deployer: z.object({ object_id: z.string(), address: z.string().optional() }) });
  const [stack] = state.find("pulumi:Stack", ".*", shape);
  // A program need not export the output `deployer`, so the cluster records who deployed it too.
  const [cluster] = state.find("AksCluster", "aks", z.object({ deployerId: z.string() }));
  return { ...stack?.deployer, ...(cluster && { object_id: cluster.deployerId }) };
}

export async function lostRoleWarnings(role: Role, { state, secretKeys, nameOf }: Update): Promise<Diagnostic[]> {
  const { title, setting } = role;
  const messages = losingRole(role).map(async (id) => {
    if (secretKeys.includes(setting))
      return `This update takes ${title} away from someone who is not in the secret setting ${setting}. To keep it, add them there.`;
    const name = await nameOf(id);
    const who = name === undefined ? id : `${name} (${id})`;
    const deployedLast = id === lastDeployer(state).object_id?.toLowerCase() ? ", who deployed last" : "";
    return `This update takes ${title} away from ${who}${deployedLast}. To keep it, add ${name ?? id} to ${setting}.`;
  });
  return warnings(...(await Promise.all(messages)));
}

function uncovered({ before, after }: AllowList): string[] {
  const ranges = (list: readonly string[]): string[] => list.flatMap((range) => canonicalCidr(range) ?? []);
  return ranges(before).filter(
    (range) => !ranges(after).some((wide) => prefixLength(wide) <= prefixLength(range) && overlaps(wide, range)),
  );
}

/** @param sources The settings that the lists are made from. If one is secret, no range of theirs is shown. */
export function lostAddressWarnings(
  lists: readonly AllowList[],
  sources: readonly string[],
  { state, secretKeys }: Pick<Update, "state" | "secretKeys">,
): Diagnostic[] {
  const isSecret = sources.some((key) => secretKeys.includes(key));
  const lost = lists.flatMap((list) => uncovered(list).map((range) => ({ ...list, range })));
  return [...new Set(lost.map(({ range }) => range))].flatMap((range) => {
    const closing = lost.filter((each) => each.range === range);
    const titles = [...new Set(closing.map(({ title }) => title))].join(" and ");
    const isDeployers = range === `${String(lastDeployer(state).address)}/32`;
    const other = isSecret ? "an address that may be secret" : range;
    const shown = isDeployers ? `${range}, the last deployer's address,` : other;
    const remedy = `To keep it, add it to ${String(closing[0]?.setting)}.`;
    return warnings(`This update shuts ${shown} out of ${titles}. ${remedy}`);
  });
}
