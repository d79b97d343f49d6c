// Settings that Pulumi accepts where they do not belong: where the program would never see them, or outside encryption.
import { distance } from "fastest-levenshtein";
import { isUnset } from "../settings/kinds";
import { nearestName } from "../settings/nearest";
import type { Diagnostic } from "../util/diagnostics";
import { isMap } from "../util/values";
import { isSettingName, SETTINGS } from "./features";
import { isSecretSetting } from "./read";

/** The names by which the manual and npm know this project. */
const OUR_NAMES = ["hpcc-aks", "pulumi-hpcc-aks"];
/** These have keys of their own, and none with an underscore. */
const PROVIDERS = ["pulumi", "azure", "azure-native", "azuread", "kubernetes"];

/** A slip of two letters, or some of the name's words. A longer name, such as `hpcc-aks-dev`, is another project's. */
function isNear(namespace: string, project: string): boolean {
  const wordsOf = (name: string): string[] => name.toLowerCase().split(/[-_. ]/);
  const typed = wordsOf(namespace);
  return [project, ...OUR_NAMES].map(wordsOf).some((words) => {
    const [a, b] = [typed.join(""), words.join("")];
    const numbered = a !== b && a.replace(/\d/g, "") === b.replace(/\d/g, "");
    return typed.every((word) => words.includes(word)) || (!numbered && distance(a, b) <= Math.min(2, b.length / 3));
  });
}

function settingMeant(key: string, project: string): string | undefined {
  const [, namespace, name = ""] = /^(?:([^:]*):)?(.*)$/s.exec(key) ?? [];
  if (namespace !== undefined && PROVIDERS.includes(namespace))
    return name.includes("_") && isSettingName(name) ? name : undefined;
  if (namespace !== undefined && !isNear(namespace, project)) return undefined;
  // One plain word may well be another program's key, so it counts only if it is exactly ours.
  if (isSettingName(name)) return name;
  return /[a-z][_A-Z-]/.test(name) && name.length > 12 ? nearestName(name, Object.keys(SETTINGS)) : undefined;
}

/**
 * A setting that is also given in its right place gets only a warning, since that stack works.
 *
 * @param configKeys The whole keys of the stack's config.
 * @param files Pulumi.yaml and the stack's file, by their names.
 */
export function misplacedSettings(
  project: string,
  configKeys: readonly string[],
  files: Readonly<Record<string, Readonly<Record<string, unknown>>>>,
): Diagnostic[] {
  const foreign = configKeys
    .filter((key) => !key.startsWith(`${project}:`))
    .map((key) => ({ key, where: `Only keys that start with ${project}: are read` }));
  const outside = Object.entries(files).flatMap(([file, document]) =>
    Object.entries(document)
      .filter(([section]) => section !== "config")
      .flatMap(([section, content]) => [section, ...(isMap(content) ? Object.keys(content) : [])])
      .map((key) => ({ key, where: `It is outside \`config:\` in ${file}` })),
  );
  return [...foreign, ...outside].flatMap(({ key, where }) => {
    const setting = settingMeant(key, project);
    if (setting === undefined) return [];
    const right = `${project}:${setting}`;
    const given = configKeys.includes(right);
    const remedy = given ? `Remove it: ${right} holds.` : `Write it as ${right}, indented under \`config:\`.`;
    return [{ key, message: `${where}, so it has no effect. ${remedy}`, ...(given && { level: "warning" as const }) }];
  });
}

/**
 * A setting that is always a secret, and stands in plain text in a file that is meant to be committed.
 *
 * @param typed The stack's config, by the settings' own names.
 */
export function unencryptedSecrets(
  typed: Readonly<Record<string, unknown>>,
  secretKeys: readonly string[],
): Diagnostic[] {
  return Object.keys(typed)
    .filter((key) => isSecretSetting(key) && !isUnset(typed[key]) && !secretKeys.includes(key))
    .map((key) => ({
      key,
      message: `It is a secret, and the stack's file holds it in plain text. Encrypt it with \`pulumi config get ${key} | pulumi config set --secret ${key}\`. If that file was committed or shared, use a new secret.`,
    }));
}
