// Helpers for values of any shape.

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function mapValues<T, U>(
  map: Readonly<Record<string, T>>,
  change: (value: T, key: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));
}

/** Everything in a tree of maps and lists that is not itself a map or a list. */
export function leavesOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];
}

/** The texts among the items, so that a caller can write `condition && "text"`. */
export function textsAmong(...items: readonly unknown[]): string[] {
  return items.filter((item) => typeof item === "string");
}

export function sumOf<T>(items: readonly T[], figure: (item: T) => number): number {
  return items.reduce((sum, item) => sum + figure(item), 0);
}

/** The result of `work`, or undefined if it throws. A parser's own message may quote its input, which may be secret. */
export function unlessThrown<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Undefined if the text is not JSON. */
export const parseJson = (...args: Parameters<typeof JSON.parse>): unknown =>
  unlessThrown((): unknown => JSON.parse(...args));

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
