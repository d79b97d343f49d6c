// Writes the new version into the stack's config, and takes it back.
import { readSettings } from "../../../components/plan/read";
import { SettingsError } from "../../../components/util/diagnostics";
import { EXIT, Failure } from "../../shared/failure";
import type { DeployedHpcc } from "../../stack/deployment";
import { readConfig, removeConfig, writeConfig } from "../../stack/pulumi";

const KEY = "hpcc_version";
const BY_HAND = "and run `hpcc-aks upgrade` with no version.";

export function parseVersion(typed: string): string {
  const { settings, faults } = readSettings({ [KEY]: typed });
  const version = settings.hpcc_version;
  if (version !== undefined) return version;
  const own = faults.filter(({ key }) => key === KEY);
  throw new Failure(own.length > 0 ? new SettingsError(own).message : "The version is empty.", EXIT.usage);
}

/** Returns a function that puts the old value back. */
export async function setVersion(hpcc: DeployedHpcc, version: string): Promise<() => Promise<void>> {
  const { stack, settings_from } = hpcc;
  if (settings_from === "code")
    throw new Failure(`The program gives its settings to \`deploy\` itself. Change ${KEY} there, ${BY_HAND}`);
  const { values, secrets } = await readConfig(stack, { decrypt: true });
  const { settings } = readSettings(values);
  if (settings.hpcc_image?.version?.includes(version) === false)
    throw new Failure(`hpcc_image names a tag, which would stay. Change both it and ${KEY}, ${BY_HAND}`);
  await writeConfig(stack, { [KEY]: version }, secrets);
  return () => (KEY in values ? writeConfig(stack, { [KEY]: values[KEY] }, secrets) : removeConfig(stack, KEY));
}
