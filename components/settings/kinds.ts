// The kinds of value that settings take, each read as people type it.
import { z } from "zod";
import { isMap } from "../util/values";
import { decode, fromTerraform, hasTerraformKey, lostItsQuotes } from "./structured-text";

export interface Kind<T> {
  readonly schema: z.ZodType<T>;
  /** Completes "Give ...": the remedy in an error, and a column of the reference page. */
  readonly takes: string;
}

/** Without a pair of quotes around the whole. `"Bud" Smith "Jr"` keeps its own. */
export function unquoted(text: string): string {
  return text.replace(/^["'“‘`]([^"“”]*)["'”’`]$/, "$1").trim();
}

/** Without the quotes and invisible characters that come along when a value is pasted. */
function unwrapped(text: string): string {
  return unquoted(text.replace(/\p{Cf}/gu, ""));
}

function isPlaceholder(text: string): boolean {
  return /^<[^<>]*>$/.test(unwrapped(text.trim()));
}

/**
 * Text that `read` turns into a value, or rejects with undefined. YAML may have made a number or boolean of it.
 *
 * @param why A sentence on what is wrong with rejected text, where `takes` would not show it.
 */
export function scalar<T>(
  takes: string,
  read: (text: string) => T | undefined,
  why?: (text: string) => string | undefined,
): Kind<T> {
  const schema = z.unknown().transform((input, context) => {
    const text = ["string", "number", "boolean"].includes(typeof input) ? String(input).trim() : undefined;
    const unfilled = text !== undefined && isPlaceholder(text);
    const value = text === undefined || unfilled ? undefined : (read(text) ?? read(unwrapped(text)));
    if (value !== undefined) return value;
    const cause = unfilled
      ? "This placeholder was never filled in."
      : input === undefined
        ? "It is required."
        : why?.(unwrapped(text ?? ""));
    context.issues.push({ code: "custom", input, message: `${cause ?? ""} Give ${takes}.`.trimStart() });
    return z.NEVER;
  });
  return { schema, takes };
}

/** Thrown by the function of `readBy`. Its message must quote nothing of the value, which may be secret. */
export class Unreadable extends Error {}

/** A kind whose value is long or may be secret, so that no error shows it. */
export function readBy<T>(takes: string, read: (input: unknown) => T): Kind<T> {
  const schema = z.unknown().transform((input, context) => {
    try {
      return read(input);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      context.issues.push({ code: "custom", input: undefined, message: error.message });
      return z.NEVER;
    }
  });
  return { takes, schema };
}

export function text(takes: string, pattern: RegExp, tidy = (typed: string): string => typed): Kind<string> {
  return scalar(takes, (typed) => (pattern.test(tidy(typed)) ? tidy(typed) : undefined));
}

/** Matches one line of up to `length` characters. */
export function line(length: number): RegExp {
  return new RegExp(`^\\P{Cc}{1,${length}}$`, "u");
}

export function lowerCaseText(takes: string, pattern: RegExp): Kind<string> {
  return text(takes, pattern, (typed) => typed.toLowerCase());
}

export const yesOrNo = scalar("true or false", (typed) => z.stringbool().safeParse(typed).data);

export function wholeNumber(min: number, max: number): Kind<number> {
  return scalar(`a whole number from ${min} to ${max.toLocaleString("en-US")}`, (typed) => {
    const value = /^\+?(\d+|\d{1,3}(,\d{3})+)(\.0{1,2})?$/.test(typed) ? Number(typed.replaceAll(",", "")) : NaN;
    return value >= min && value <= max ? value : undefined;
  });
}

export function decimal(min: number, max: number): Kind<number> {
  return scalar(`a number from ${min} to ${max.toLocaleString("en-US")}`, (typed) =>
    /^\d*\.?\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max ? Number(typed) : undefined,
  );
}

/** One of a few words, in any case and with any separators. */
export function oneOf<const T extends string>(
  words: readonly T[],
  aliases: Readonly<Record<string, NoInfer<T>>> = {},
): Kind<T> {
  const bare = (word: string): string => word.toLowerCase().replace(/[\s_'-]/g, "");
  const known = new Map(
    [...words.map((word) => [word, word] as const), ...Object.entries(aliases)].map(([k, v]) => [bare(k), v]),
  );
  return scalar(`one of ${words.map((word) => `\`${word}\``).join(", ")}`, (typed) => known.get(bare(typed)));
}

export function isUnset(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

/** For entries that hold no space of their own. */
export const ANY_SEPARATOR = /[,;\s]/;

/** A list as JSON, as YAML, by `--path` or with commas. Repeats are dropped. */
export function listOf<T>(item: Kind<T>, max: number, separator?: RegExp): Kind<T[]> {
  const { schema, takes } = entriesOf(item, max, separator);
  return { schema: schema.transform((list) => [...new Set(list)]), takes };
}

/** A list in which each entry's place has a meaning, so that dropping a repeat would move the rest. */
export function sequenceOf<T>(item: Kind<T>, max: number): Kind<T[]> {
  const { schema, takes } = entriesOf(item, max);
  const remedy = "An entry is given twice. Name each once, in its place.";
  return { schema: schema.refine((list) => new Set(list).size === list.length, remedy), takes };
}

function entriesOf<T>(item: Kind<T>, max: number, separator = /[,\n]/): Kind<T[]> {
  const takes = `a list of up to ${max}, each ${item.takes}`;
  const split = (input: unknown): unknown => {
    if (typeof input === "number") return [input];
    if (typeof input !== "string") return input;
    if (isPlaceholder(input)) return [input];
    // A name may start with a bracket, as `[PROD] Users` does.
    if (/^\s*(['"]?\[(?![^[\]]*\]\s*[\p{L}\p{N}])|- )/u.test(input))
      return decode(input.replace(/^\s*"(\[.*\])"\s*$/s, "$1")) ?? input;
    // A quoted entry may hold a comma, and quotes around the whole list hold them all.
    const quoted = /^\s*["'“]/.test(input) ? decode(`[${input}]`) : undefined;
    if (!Array.isArray(quoted)) return input.split(separator);
    return quoted.length === 1 && typeof quoted[0] === "string" ? quoted[0].split(separator) : quoted;
  };
  const schema = z
    .preprocess(split, z.array(z.unknown(), `Give ${takes}.`))
    .transform((list) => list.filter((entry) => !isUnset(entry)))
    .refine((list) => new Set(list).size <= max, { error: `The limit is ${max} entries.`, abort: true })
    .pipe(z.array(item.schema));
  return { schema, takes };
}

/** Any map, or text that spells one. */
function anyMap(remedy: string): z.ZodType<Record<string, unknown>> {
  const spelled = (map: unknown): boolean => isMap(map) && !hasTerraformKey(map);
  const read = (text: string): unknown => {
    const decoded = decode(text);
    return spelled(decoded) ? decoded : decode(fromTerraform(text));
  };
  return z.unknown().transform((input, context) => {
    const map = typeof input === "string" ? read(input) : input;
    const stripped = typeof input === "string" && lostItsQuotes(map);
    if (isMap(map) && spelled(map) && !stripped) return map;
    const cause = stripped ? "The shell seems to have removed its quotes. " : "";
    context.issues.push({ code: "custom", input, message: cause + remedy });
    return z.NEVER;
  });
}

const SPLIT_AT_DOTS = `--path splits a name at its dots. Remove this, and put such a name in quotes and brackets, as in --path 'setting["a.b"]'. `;

/** A map as JSON or by `--path`. */
export function mapOf<T>(key: Kind<string>, value: Kind<T>, max: number, takes: string): Kind<Record<string, T>> {
  const schema = anyMap(`Give ${takes}, as JSON or with --path.`)
    .refine((map) => Object.keys(map).length <= max, { error: `The limit is ${max} entries.`, abort: true })
    .transform((map, context) => {
      const entries = new Map<string, [string, T]>();
      for (const [typedKey, typedValue] of Object.entries(map)) {
        const name = key.schema.safeParse(typedKey, { reportInput: true });
        const entry = value.schema.safeParse(typedValue, { reportInput: true });
        const isSplit =
          isMap(typedValue) && key.schema.safeParse(`${typedKey}.${Object.keys(typedValue).join(".")}`).success;
        for (const { message, input, path } of [...(name.error?.issues ?? []), ...(entry.error?.issues ?? [])]) {
          const cause = isSplit && path.length === 0 ? SPLIT_AT_DOTS : "";
          context.issues.push({ code: "custom", message: cause + message, input, path: [typedKey, ...path] });
        }
        if (!name.success || !entry.success) continue;
        const message = "This name is given twice. Keep one.";
        if (entries.has(name.data.toLowerCase()))
          context.issues.push({ code: "custom", message, input: undefined, path: [typedKey] });
        entries.set(name.data.toLowerCase(), [name.data, entry.data]);
      }
      return Object.fromEntries(entries.values());
    });
  return { schema, takes: `${takes} (up to ${max})` };
}

/** A map with fixed keys. */
export function record<Shape extends z.ZodRawShape>(shape: Shape): Kind<z.output<z.ZodObject<Shape>>> {
  const takes = `a map of \`${Object.keys(shape).join("`, `")}\``;
  const given = anyMap(`Give ${takes}.`).transform((map): unknown =>
    Object.fromEntries(Object.entries(map).filter(([, value]) => !isUnset(value))),
  );
  const object = z.strictObject(shape, {
    error: (issue) =>
      `${issue.code === "unrecognized_keys" ? `It has no ${issue.keys.join(" or ")}. ` : ""}Give ${takes}.`,
  });
  return { schema: given.pipe(object as z.ZodType<z.output<typeof object>>), takes };
}
