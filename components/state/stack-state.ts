// What a stack has deployed, read from its resources in the state. Each feature finds its own resources here. The
// stack's outputs would not do: a program need not export them, and they are out of date after a failed update.
import { z } from "zod";
import type { GeneralSettings } from "../settings/general";
import { type Diagnostic, type Fault, formatDiagnostic } from "../util/diagnostics";
import { isMap } from "../util/values";

/** The key that marks a secret in Pulumi's state. */
export const SECRET_SIGNATURE = "4dabf18193072939515e22adb298388d";

/** Thrown when an output that is asked for is still encrypted, so that the caller can decrypt the state and ask again. */
export class EncryptedOutput extends Error {}

export type Found<T> = T & {
  /** What the groups in the name's pattern matched. */
  readonly captured: readonly string[];
};

export interface StackState {
  /** False where the state could not be read, as in some previews. It then holds nothing. */
  readonly known: boolean;
  /**
   * The outputs of the resources that match. A resource of the user's own never does, because it has another parent.
   *
   * @param type The end of the URN's chain of types, such as `Vnet/Subnet` for a subnet whose parent is a `Vnet`.
   * @param name A pattern for the whole name.
   */
  readonly find: <Shape extends z.ZodObject>(type: string, name: string, shape: Shape) => Found<z.output<Shape>>[];
}

export function stackState(resources?: readonly { readonly urn: string; readonly outputs?: unknown }[]): StackState {
  return {
    known: resources !== undefined,
    find(type, name, shape) {
      const chain = type.includes("/") ? `hpcc:azure:${type.replace("/", "\\$[^$]*:")}` : `:${type}`;
      const pattern = new RegExp(`${chain}::${name}$`);
      return (resources ?? []).flatMap(({ urn, outputs = {} }) => {
        const match = pattern.exec(urn);
        if (match === null || !isMap(outputs)) return [];
        if (JSON.stringify(Object.keys(shape.shape).map((key) => outputs[key])).includes(SECRET_SIGNATURE))
          throw new EncryptedOutput(urn);
        const read = shape.safeParse(outputs).data;
        return read ? [{ ...read, captured: match.slice(1) }] : [];
      });
    },
  };
}

/** For a resource of which only the name matters. */
export const NO_OUTPUTS = z.object({});

/** A component's resource group, in the words of the settings. */
export interface DeployedGroup {
  readonly name: string;
  readonly prefix: string;
  readonly region: string;
}

export function deployedGroup(state: StackState, type: string, component: string): DeployedGroup | undefined {
  const shape = z.object({ name: z.string(), location: z.string() });
  const [group] = state.find(`${type}/ResourceGroup`, `${component}-group`, shape);
  // A group is named `<prefix>-<purpose>-<suffix>`.
  return group && { name: group.name, prefix: group.name.split("-").slice(0, -2).join("-"), region: group.location };
}

/** An edit of a setting since the last update. */
export interface Edit {
  readonly key: string;
  /** Its new value, if a message may show it. */
  readonly value?: unknown;
  /** How to take it back. */
  readonly undo: string;
}

export function editOf(key: string, value: unknown, was: string | number | boolean | undefined): Edit[] {
  return was === undefined || value === was ? [] : [{ key, value, undo: `set it back to ${String(was)}` }];
}

/** The edits that replace a resource group, and so everything in it. */
export function editsOfGroup(settings: GeneralSettings, { region, prefix }: DeployedGroup): Edit[] {
  return [
    ...editOf("aks_azure_region", settings.aks_azure_region, region),
    ...editOf("name_prefix", settings.name_prefix, prefix),
  ];
}

/** For something that is in the way. Without the state it may be this stack's own, and only the update can tell. */
export function unlessOurs({ known }: StackState, error: Fault): Diagnostic {
  return known
    ? error
    : { level: "warning", message: `Unless this stack made it, the update will refuse ${formatDiagnostic(error)}` };
}
