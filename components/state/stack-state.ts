// What a stack has deployed, read from its resources in the state. Each feature finds its own resources here. The
// stack's outputs would not do: a program need not export them, and they are out of date after a failed update.
import { z } from "zod";
import { type Diagnostic, type Fault, formatDiagnostic } from "../util/diagnostics";
import { isMap } from "../util/values";

/** The key that marks a secret in Pulumi's state. */
export const SECRET_SIGNATURE = "4dabf18193072939515e22adb298388d";

export const isEncrypted = (value: unknown): boolean => JSON.stringify([value]).includes(SECRET_SIGNATURE);

/** Thrown when an output that is asked for is still encrypted, so that the caller can decrypt the state and ask again. */
export class EncryptedOutput extends Error {}

/** What Pulumi records about a resource. The engine tells a program only the URN, so the rest needs the exported state. */
export interface InState {
  readonly urn: string;
  readonly protect?: boolean;
  readonly created?: string;
  readonly modified?: string;
}

export type Found<T> = T &
  InState & {
    /** What the groups in the name's pattern matched. */
    readonly captured: readonly string[];
  };

export interface StackState {
  /** False where the state could not be read, as in some previews. It then holds nothing. */
  readonly known: boolean;
  /**
   * The properties of the resources that match. An input wins over the output of the same name, because Pulumi compares
   * an update with the inputs. A resource of the user's own never does, because it has another parent.
   *
   * @param type The end of the URN's chain of types, such as `Vnet/Subnet` for a subnet whose parent is a `Vnet`.
   * @param name A pattern for the whole name.
   */
  readonly find: <Shape extends z.ZodObject>(type: string, name: string, shape: Shape) => Found<z.output<Shape>>[];
}

export function stackState(resources?: readonly (InState & { inputs?: object; outputs?: unknown })[]): StackState {
  return {
    known: resources !== undefined,
    find(type, name, shape) {
      const chain = type.includes("/") ? `hpcc:azure:${type.replace("/", "\\$[^$]*:")}` : `:${type}`;
      const pattern = new RegExp(`${chain}::${name}$`);
      return (resources ?? []).flatMap(({ urn, protect, created, modified, inputs, outputs }) => {
        const match = pattern.exec(urn);
        if (match === null) return [];
        const properties: Record<string, unknown> = { ...(isMap(outputs) && outputs), ...inputs };
        if (isEncrypted(Object.keys(shape.shape).map((key) => properties[key]))) throw new EncryptedOutput(urn);
        const read = shape.safeParse(properties).data;
        return read ? [{ ...read, urn, protect, created, modified, captured: match.slice(1) }] : [];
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
  if (group === undefined) return undefined;
  // A group is named `<prefix>-<purpose>-<suffix>`.
  const prefix = group.name.split("-").slice(0, -2).join("-");
  return { name: group.name, prefix, region: group.location.toLowerCase().replaceAll(" ", "") };
}

/** For something that is in the way. Without the state it may be this stack's own, and only the update can tell. */
export function unlessOurs({ known }: StackState, error: Fault): Diagnostic {
  return known
    ? error
    : { level: "warning", message: `Unless this stack made it, the update will refuse ${formatDiagnostic(error)}` };
}
