// Helpers for writing rules about several settings.
import { EVERYWHERE, isOpen, isPublic, publicAddressCount } from "../util/cidr";
import { type Diagnostic, errorIf, type Fault, warnings } from "../util/diagnostics";

/** A rule that reads an invalid or unknown setting is skipped whole, so keep each one small. */
export type Check<S> = (settings: S) => readonly Diagnostic[];

/** An error in `key` whenever `broken` holds. */
export function refuse<S>(key: keyof NoInfer<S> & string, broken: (settings: S) => boolean, message: string): Check<S> {
  return (settings) => (broken(settings) ? [{ key, value: settings[key], message }] : []);
}

/** A warning whenever `word` returns a message. */
export function warn<S>(word: (settings: S) => string | false | undefined): Check<S> {
  return (settings) => warnings(word(settings));
}

const isSet = (value: unknown): boolean => value !== undefined && value !== false;

/** Two settings that must be set together, or not at all. */
export function together<S>(a: keyof NoInfer<S> & string, b: typeof a): Check<S> {
  return (settings) => {
    const [given, missing] = isSet(settings[a]) ? [a, b] : [b, a];
    return errorIf(
      isSet(settings[a]) !== isSet(settings[b]),
      missing,
      `It is required with ${given}. Set both, or neither.`,
    );
  };
}

export function notBoth<S>(
  key: keyof NoInfer<S> & string,
  other: typeof key,
  remedy = "Keep one of the two.",
): Check<S> {
  return (settings) => errorIf(isSet(settings[key]) && isSet(settings[other]), key, `${other} is set too. ${remedy}`);
}

/** An error for each range that is not wholly on the internet. */
export function publicOnly(key: string, ranges: readonly string[]): Fault[] {
  return ranges.flatMap((range) => {
    const message =
      range === EVERYWHERE
        ? "This would open it to everyone. List your own addresses; hpcc_user_ip_cidr_list can make ECL Watch alone public."
        : "Azure accepts only public addresses here, and this range holds private ones. Give the address that the network has on the internet.";
    return errorIf(!isPublic(range), key, message, range);
  });
}

/** Words such as "open to the whole internet", if the ranges together are too wide to be an allow-list. */
export function howOpen(ranges: readonly string[]): string | undefined {
  if (!isOpen(ranges)) return undefined;
  const count = publicAddressCount(ranges);
  return `open to ${count === 2 ** 32 ? "the whole internet" : `${count.toLocaleString("en-US")} public addresses`}`;
}

/** @param subject The start of the sentence, such as "The Kubernetes API is". */
export function warnIfOpen<S>(subject: string, rangesOf: (settings: S) => readonly string[]): Check<S> {
  return warn((settings) => {
    // `publicOnly` refuses the other ranges.
    const open = howOpen(rangesOf(settings).filter(isPublic));
    return open && `${subject} ${open}. List only your own.`;
  });
}
