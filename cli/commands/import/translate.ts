// Turns the Terraform's variables into settings, with a note wherever a name or a meaning changed.
import lt from "semver/functions/lt";
import valid from "semver/functions/valid";
import { NEWEST_HPCC, OLDEST_HPCC } from "../../../components/chart/versions";
import { type SettingName, SETTINGS } from "../../../components/plan/features";
import { isUnset, yesOrNo } from "../../../components/settings/kinds";
import { nearestName } from "../../../components/settings/nearest";
import { isMap } from "../../../components/util/values";
import { Draft } from "./draft";
import { KEPT, KNOWN_NAMES, NEWLY_EFFECTIVE, POOL_VARIABLES, RENAMED, WITHOUT_COUNTERPART } from "./names";
import { translatePools } from "./pools";
import type { Variable } from "./tfvars";

/** Gives the setting's value, or undefined to leave it unset. */
type Conversion = (value: unknown, note: (text: string) => void) => unknown;

function hpccVersion(value: unknown, note: (text: string) => void): unknown {
  const typed = typeof value === "string" ? value.trim() : "";
  if (typed.toLowerCase() === "latest") note(`Here latest is ${NEWEST_HPCC}, the newest version tested.`);
  const release = valid(typed.replace(/-(rc)?\d+$/i, ""));
  if (release === null) return value;
  if (lt(release, OLDEST_HPCC)) {
    note(
      `${typed} is older than ${OLDEST_HPCC}, the oldest supported, and is left out. The default is ${NEWEST_HPCC}.`,
    );
    return undefined;
  }
  if (typed.includes("-")) note(`${typed} became ${release}, because only releases can be deployed.`);
  return release;
}

const CONVERSIONS: Readonly<Record<string, Conversion>> = {
  hpcc_version: hpccVersion,
  ignore_external_storage: (value, note) => {
    const ignored = yesOrNo.schema.safeParse(value).data;
    if (ignored === undefined) return value;
    note(`Its meaning is inverted, so ${String(ignored)} became ${String(!ignored)}.`);
    return !ignored;
  },
  hpcc_namespace: (value, note) => {
    if (!isMap(value) || !("prefix_name" in value)) return value;
    note("Its prefix_name is now the whole name. Its labels and create_namespace have no counterpart.");
    return value.prefix_name;
  },
  hpcc_user_ip_cidr_list: (value, note) => {
    if (Array.isArray(value) && value.length === 0) {
      note("An empty list now admits the administrators only. The lite Terraform opened ECL Watch to everyone.");
    }
    return value;
  },
  authn_htpasswd_filename: (value, note) => {
    if (typeof value === "string" && /^\s*https?:/i.test(value)) {
      note("It is a URL, and is left out. Download the file and set its path; until then a password is generated.");
      return undefined;
    }
    note(
      isUnset(value)
        ? "With no file there was no login. Now a password is generated: see the output admin_password."
        : "This is now a file on this machine, not one uploaded to a share.",
    );
    return value;
  },
};

function settingFor({ name, value }: Variable): SettingName | undefined {
  // This variable was the administrators' allow-list when it was a map, and the users' when it was a list.
  if (name === "authorized_ip_cidr" && !isMap(value)) return "hpcc_user_ip_cidr_list";
  return RENAMED.get(name) ?? KEPT.find((kept) => kept === name);
}

/** Terraform turns "2" and "true" into the number and the boolean that a variable takes. */
function asDeclared(setting: SettingName, value: unknown): unknown {
  const read: unknown = SETTINGS[setting].schema.safeParse(value).data;
  return typeof read === "number" || typeof read === "boolean" ? read : value;
}

function translateOne(variable: Variable, draft: Draft): void {
  const { name } = variable;
  const note = (text: string): void => {
    draft.note(variable, text);
  };
  const setting = settingFor(variable);
  if (setting === undefined) {
    const advice = WITHOUT_COUNTERPART.get(name);
    if (advice === undefined) {
      const nearest = nearestName(name, KNOWN_NAMES);
      const hint = nearest === undefined ? "" : ` The nearest name is ${nearest}.`;
      note(`The Terraform has no such variable, so it is left out.${hint}`);
    } else note(`It has no counterpart, and is left out.${isUnset(variable.value) ? "" : ` ${advice}`}`);
    return;
  }
  if (setting !== name) note(`Renamed to ${setting}.`);
  const convert = CONVERSIONS[name];
  const value = convert === undefined ? variable.value : convert(variable.value, note);
  if (isUnset(value)) return;
  if (setting === name && NEWLY_EFFECTIVE.includes(setting))
    note("It had no effect in the lite Terraform, and has one now.");
  draft.set(setting, asDeclared(setting, value), variable);
}

export function translate(variables: readonly Variable[]): Draft {
  const draft = new Draft();
  const isAboutPools = ({ name }: Variable): boolean => POOL_VARIABLES.includes(name);
  for (const variable of variables) if (!isAboutPools(variable)) translateOne(variable, draft);
  translatePools(variables.filter(isAboutPools), draft);
  return draft;
}
