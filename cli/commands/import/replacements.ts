// The values of a stack that an import overwrites.
import { isDeepStrictEqual } from "node:util";
import { isSettingName } from "../../../components/plan/features";
import { ifKnown, readSettings } from "../../../components/plan/read";
import { HIDDEN, holdsCredentials } from "../../../components/util/credentials";
import type { StackConfig } from "../../stack/config";

export interface Replacement {
  readonly name: string;
  readonly old: unknown;
  readonly new: unknown;
}

/** The value as the program reads it, so that `3` and `"3"` are the same. */
function meaning(name: string, typed: unknown): unknown {
  const draft = readSettings({ [name]: typed });
  return (isSettingName(name) ? ifKnown(draft, (settings) => settings[name]) : undefined) ?? typed;
}

export function replacements({ values, secrets }: StackConfig, imported: Record<string, unknown>): Replacement[] {
  return Object.entries(imported).flatMap(([name, value]) => {
    if (secrets.includes(name)) return [{ name, old: HIDDEN, new: HIDDEN }];
    const same = !(name in values) || isDeepStrictEqual(meaning(name, values[name]), meaning(name, value));
    const shown = (either: unknown): unknown => (holdsCredentials(either) ? HIDDEN : either);
    return same ? [] : [{ name, old: shown(values[name]), new: shown(value) }];
  });
}

export function describeReplacement({ name, old, new: now }: Replacement): string {
  return `${name}: was ${JSON.stringify(old)}, becomes ${JSON.stringify(now)}`;
}
