// Turns a kind of value into a setting. All that the program, the command and the manual know of a setting is here.
import type { z } from "zod";
import type { Kind } from "./kinds";

type PoolEffect = `${"adds" | "removes" | "replaces"} a pool`;

/** What an edit does to a deployed stack. docs/changing-a-live-cluster.md explains each. */
export type Effect =
  | "in place"
  | "restarts pods"
  | PoolEffect
  | `${PoolEffect}, restarts pods`
  | "adds or removes those components"
  | "reinstalls HPCC"
  | "rebuilds the cluster"
  | "deletes data"
  | "refused";

export interface Traits<T> {
  /**
   * A test compares it with a real preview of an edit.
   * @default "in place"
   */
  readonly effect?: Effect;
  /**
   * `always`: no message shows it, even if it was set without `--secret`. `allowed`: `--secret` hides it wholly.
   * Any other setting decides the names, number or shape of resources, which Pulumi never encrypts.
   */
  readonly secrecy?: "always" | "allowed";
  /**
   * The value to plan with while the real one is not known. Give one only if nothing but the setting's presence
   * decides which resources exist. A preview then accepts an unknown Output for it.
   */
  readonly placeholder?: NoInfer<NonNullable<T>>;
}

export interface Setting<T = unknown> extends Traits<T>, Kind<T> {
  readonly about: string;
  /** What holds when the setting is left out. Absent on required settings. */
  readonly otherwise?: string;
}

export type Definitions = Readonly<Record<string, Setting>>;

/**
 * The values of some settings once they are read: checked, in canonical form and with their defaults.
 *
 * @internal
 */
export type ValuesOf<Defined extends Definitions> = {
  readonly [Name in keyof Defined]: z.output<Defined[Name]["schema"]>;
};

export function required<T>(kind: Kind<T>, about: string, traits?: Traits<T>): Setting<T> {
  return { ...kind, about, ...traits };
}

export function defaulted<T>(kind: Kind<T>, value: NoInfer<T>, about: string, traits?: Traits<T>): Setting<T> {
  const shown = typeof value === "string" ? value : JSON.stringify(value);
  // An empty list counts as no value. Otherwise `components: []` would delete the stack.
  const schema = kind.schema
    .optional()
    .transform((typed) => (Array.isArray(typed) && typed.length === 0 ? value : (typed ?? value)));
  return { ...kind, schema, about, otherwise: `\`${shown}\``, ...traits };
}

export function optional<T>(
  kind: Kind<T>,
  otherwise: string,
  about: string,
  traits?: Traits<T>,
): Setting<T | undefined> {
  return { ...kind, schema: kind.schema.optional(), about, otherwise, ...traits };
}

export function secret<T>(kind: Kind<T>, about: string, traits?: Traits<T>): Setting<T | undefined> {
  return optional(kind, "none", about, { ...traits, secrecy: "always" });
}
