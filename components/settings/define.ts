// Turns a kind of value into a setting: with or without a default, and with its row of the reference page.
import { z } from "zod";
import type { Kind } from "./kinds";

export interface SettingNotes {
  readonly about: string;
  readonly takes: string;
  /** What holds when the setting is left out. Absent on required settings. */
  readonly otherwise?: string;
  /** Never shown in a message, even if it was set without `--secret`. */
  readonly secret?: boolean;
}

export const settingNotes = z.registry<SettingNotes>();

function noted<Schema extends z.ZodType>(schema: Schema, notes: SettingNotes): Schema {
  settingNotes.add(schema as z.ZodType, notes);
  return schema;
}

export function required<T>({ schema, takes }: Kind<T>, about: string): z.ZodType<T> {
  return noted(schema.clone(), { about, takes });
}

export function defaulted<T>({ schema, takes }: Kind<T>, value: NoInfer<T>, about: string): z.ZodType<T> {
  const shown = typeof value === "string" ? value : JSON.stringify(value);
  // An empty list is an empty value too. Taken at its word, `components: []` would delete the stack.
  const withDefault = schema
    .optional()
    .transform((typed) => (Array.isArray(typed) && typed.length === 0 ? value : (typed ?? value)));
  return noted(withDefault, { about, takes, otherwise: `\`${shown}\`` });
}

export function optional<T>({ schema, takes }: Kind<T>, otherwise: string, about: string): z.ZodOptional<z.ZodType<T>> {
  return noted(schema.optional(), { about, takes, otherwise });
}

export function secret<T>({ schema, takes }: Kind<T>, about: string): z.ZodOptional<z.ZodType<T>> {
  return noted(schema.optional(), { about, takes, otherwise: "none", secret: true });
}
