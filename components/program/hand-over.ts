// Answers `hpcc-aks plan`, `values` and `doctor`, which ask a program for its settings.
import { writeFileSync } from "node:fs";
import * as pulumi from "@pulumi/pulumi";
import { type HandedSettings, SETTINGS_FILE } from "../machine/handed-settings";
import { isSettingName } from "../plan/features";
import { hasPlaceholder, isSecretSetting, readSettings } from "../plan/read";
import { secretsOf } from "../plan/secrecy";
import { isUnset } from "../settings/kinds";
import { leavesOf, parseJson, textsAmong } from "../util/values";
import type { GivenSettings } from "./given-settings";
import { secretConfig, stackSettings } from "./stack-settings";

/** As with the engine's own filter, a shorter secret would be found in most texts. */
const SHORTEST_SECRET = 3;

const textsIn = (value: unknown): string[] => textsAmong(...leavesOf(value));

/** A secret in the config is a text, or the JSON of a map or list. */
const partsOf = (secret: string): string[] => [secret, ...textsIn(parseJson(secret))];

function withoutSecrets({ typed, secretKeys, outputs }: GivenSettings): HandedSettings {
  const { keys } = secretsOf(typed, readSettings(typed), [...stackSettings().secretKeys, ...secretKeys]);
  // A program may read a secret as plain text, and put it in any setting. Our own settings are matched whole,
  // because their parts are ordinary words and would match by chance.
  const parts = Object.entries(secretConfig())
    .flatMap(([key, secret]) => (isSettingName(key.replace(`${pulumi.getProject()}:`, "")) ? secret : partsOf(secret)))
    .filter(({ length }) => length >= SHORTEST_SECRET);
  const isSecret = (key: string): boolean =>
    // A misspelt name may hold a password.
    !isSettingName(key) ||
    keys.includes(key) ||
    isSecretSetting(key) ||
    textsIn(typed[key]).some((text) => parts.some((part) => text.includes(part)));
  const given = Object.keys(typed).filter((key) => !isSettingName(key) || !isUnset(typed[key]));
  const shown = given.filter((key) => !isSecret(key));
  return {
    values: Object.fromEntries(shown.map((key) => [key, typed[key]])),
    secrets: given.filter(isSecret),
    fromOutputs: shown.filter((key) => outputs.has(key) && hasPlaceholder(key)),
    folder: process.cwd(),
  };
}

/** JSON would make NaN null, which reads as unset. */
function keepingNaN(_key: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/** If the command started this preview, gives it the settings and ends the preview before any lookup. */
export function handOverIfAsked(given: GivenSettings | undefined): void {
  const file = process.env[SETTINGS_FILE];
  if (file === undefined || !pulumi.runtime.isDryRun()) return;
  writeFileSync(file, JSON.stringify(given ? withoutSecrets(given) : null, keepingNaN));
  throw new Error(`The settings are in ${file}, as the variable ${SETTINGS_FILE} asks. The preview ends here.`);
}
