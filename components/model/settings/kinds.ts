// The kinds of value that settings take, each read as people type it.
import { parse as parseYaml } from "yaml";
import { z } from "zod";

export interface Kind<T> {
  readonly schema: z.ZodType<T>;
  /** Completes "Give ...": the remedy in an error, and a column of the reference page. */
  readonly takes: string;
}

/** Text that `read` turns into a value, or rejects with undefined. YAML may have made a number or boolean of it. */
export function scalar<T>(takes: string, read: (text: string) => T | undefined): Kind<T> {
  const schema = z.unknown().transform((input, context) => {
    const text = ["string", "number", "boolean"].includes(typeof input) ? String(input).trim() : undefined;
    const unfilled = text !== undefined && /^<[^<>]*>$/.test(text);
    const value = text === undefined || unfilled ? undefined : read(text);
    if (value !== undefined) return value;
    const cause = unfilled ? "This placeholder was never filled in. " : input === undefined ? "It is required. " : "";
    context.issues.push({ code: "custom", input, message: `${cause}Give ${takes}.` });
    return z.NEVER;
  });
  return { schema, takes };
}

export function text(takes: string, pattern: RegExp, tidy = (typed: string): string => typed): Kind<string> {
  return scalar(takes, (typed) => (pattern.test(tidy(typed)) ? tidy(typed) : undefined));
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

/** JSON or YAML text as the value it spells. Text that spells none stays text, for the schema to refuse. */
function decode(input: unknown, schema: "core" | "failsafe"): unknown {
  if (typeof input !== "string") return input;
  try {
    return parseYaml(input, { schema, logLevel: "error" });
  } catch {
    return input;
  }
}

export function isUnset(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** A list as JSON, by `--path` or with commas. Repeats are dropped. */
export function listOf<T>(item: Kind<T>, max: number): Kind<T[]> {
  const takes = `a list of up to ${max}, each ${item.takes}`;
  const split = (input: unknown): unknown => {
    if (typeof input === "number") return [input];
    if (typeof input !== "string") return input;
    // The failsafe schema keeps every scalar as typed: 1.30 and 007 lose no digit.
    return input.trim().startsWith("[") ? decode(input, "failsafe") : input.split(/[,\n]/);
  };
  const items = z.array(z.unknown(), `Give ${takes}.`).max(max, `The limit is ${max} entries.`);
  const schema = z
    .preprocess(split, items)
    .transform((list) => list.filter((entry) => !isUnset(entry)))
    .pipe(z.array(item.schema))
    .transform((list) => [...new Set(list)]);
  return { schema, takes };
}

function asMap(input: unknown): unknown {
  const decoded = decode(input, "failsafe");
  if (isMap(decoded) && Object.values(decoded).some((value) => value !== null)) return decoded;
  // Terraform's way of writing a map: {"name"="value"} or { name = "value" }.
  return typeof input === "string" ? decode(input.replace(/\s*=\s*"/g, ': "'), "failsafe") : decoded;
}

/** A map as JSON or by `--path`. */
export function mapOf<T>(key: Kind<string>, value: Kind<T>, max: number, takes: string): Kind<Record<string, T>> {
  const schema = z
    .preprocess(asMap, z.custom<Record<string, unknown>>(isMap, `Give ${takes}, as JSON or with --path.`))
    .refine((map) => Object.keys(map).length <= max, { error: `The limit is ${max} entries.`, abort: true })
    .transform((map, context) => {
      const entries = new Map<string, [string, T]>();
      for (const [typedKey, typedValue] of Object.entries(map)) {
        const name = key.schema.safeParse(typedKey, { reportInput: true });
        const entry = value.schema.safeParse(typedValue, { reportInput: true });
        for (const { message, input, path } of [...(name.error?.issues ?? []), ...(entry.error?.issues ?? [])]) {
          context.issues.push({ code: "custom", message, input, path: [typedKey, ...path] });
        }
        if (!name.success || !entry.success) continue;
        if (entries.has(name.data.toLowerCase())) {
          context.issues.push({
            code: "custom",
            message: "This name is given twice. Keep one.",
            input: undefined,
            path: [typedKey],
          });
        }
        entries.set(name.data.toLowerCase(), [name.data, entry.data]);
      }
      return Object.fromEntries(entries.values());
    });
  return { schema, takes: `${takes} (up to ${max})` };
}

/** A map with fixed keys. */
export function record<Shape extends z.ZodRawShape>(shape: Shape): Kind<z.output<z.ZodObject<Shape>>> {
  const takes = `a map of ${Object.keys(shape)
    .map((key) => `\`${key}\``)
    .join(", ")}`;
  const withoutUnset = (input: unknown): unknown =>
    isMap(input) ? Object.fromEntries(Object.entries(input).filter(([, value]) => !isUnset(value))) : input;
  const object = z.strictObject(shape, {
    error: (issue) =>
      `${issue.code === "unrecognized_keys" ? `It has no ${issue.keys.join(" or ")}. ` : ""}Give ${takes}.`,
  });
  return {
    schema: z.preprocess((input) => withoutUnset(asMap(input)), object) as z.ZodType<z.output<typeof object>>,
    takes,
  };
}

/** Any map at all, whose numbers and booleans keep their types. */
export const freeMap: Kind<Record<string, unknown>> = {
  takes: "a map, as JSON, as YAML or with `--path`",
  schema: z.preprocess(
    (input) => decode(input, "core"),
    z.custom<Record<string, unknown>>(isMap, "Give a map, as JSON, as YAML or with --path."),
  ),
};
