// The settings that a program gives in code, any of which may be an Output.
import * as pulumi from "@pulumi/pulumi";
import { SettingsError } from "../util/diagnostics";
import { isSettingName, type SettingName, type Settings, type SettingsInput } from "../plan/features";
import { holdsOutput } from "../shared/inputs";

const ID = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/unknown/providers/Microsoft.";

/**
 * The settings that a preview can do without, because only their presence decides which resources exist. The plan is
 * made with these values in their place, and the components get the Outputs.
 */
export const STAND_INS = {
  aks_dns_zone_name: "unknown.invalid",
  aks_dns_zone_resource_group_name: "unknown",
  cluster_subnet_id: `${ID}Network/virtualNetworks/unknown/subnets/unknown`,
  cluster_private_dns_zone_id: `${ID}Network/privateDnsZones/unknown`,
  cluster_firewall_ip: "10.0.0.0",
  cluster_ssh_key: `ssh-rsa AAAAB3NzaC1yc2E${"A".repeat(357)} unknown`,
  key_vault_id: `${ID}KeyVault/vaults/unknown`,
  container_registry_id: `${ID}ContainerRegistry/registries/unknown`,
  hpcc_image_password: "unknown",
  zerossl_eab_key_id: "unknown",
  zerossl_eab_hmac_key: "unknown",
  ecl_git_token: "unknown",
  restore_password: "unknown",
} satisfies Partial<Record<SettingName, string>>;

/** Those settings as the components take them. The plan's own copy of one may be a stand-in. */
export type LateSettings = Readonly<Partial<Record<keyof typeof STAND_INS, pulumi.Input<string>>>>;

export interface GivenSettings {
  /** With each Output's value, or its stand-in. */
  readonly typed: Readonly<Record<string, unknown>>;
  /** Of the settings that are Outputs, or hold some. */
  readonly outputs: ReadonlyMap<string, pulumi.Output<unknown>>;
  readonly secretKeys: readonly string[];
  readonly unknownKeys: readonly string[];
}

const NEEDED =
  "A preview needs its value, which comes from a resource that this update makes or changes. Give a plain value, or deploy that resource before you pass its output.";

/**
 * Waits for every Output, and so in an update for the resources behind them.
 *
 * @throws SettingsError for each one that a preview does not know, and cannot do without.
 */
export async function awaitSettings(settings: SettingsInput): Promise<GivenSettings> {
  const typed: Record<string, unknown> = { ...settings };
  const outputs = new Map<string, pulumi.Output<unknown>>(
    Object.entries(typed)
      .filter(([key, value]) => isSettingName(key) && holdsOutput(value))
      .map(([key, value]) => [key, pulumi.output(value)]),
  );
  const known = new Map<string, unknown>();
  const secretKeys: string[] = [];
  for (const [key, output] of outputs) {
    // The SDK's one public way to wait for an Output that may turn out to be unknown.
    if (await pulumi.isSecret(output.apply((value) => void known.set(key, value)))) secretKeys.push(key);
  }
  const unknownKeys = [...outputs.keys()].filter((key) => !known.has(key));
  const needed = unknownKeys.filter((key) => !(key in STAND_INS));
  if (needed.length > 0) throw new SettingsError(needed.map((key) => ({ key, message: NEEDED })));
  const standIns = Object.entries(STAND_INS).filter(([key]) => unknownKeys.includes(key));
  return { typed: { ...typed, ...Object.fromEntries([...known, ...standIns]) }, outputs, secretKeys, unknownKeys };
}

/** Each checked value by way of its Output, so that it depends on the same resources and is unknown when that is. */
export function lateSettings(settings: Settings, given: GivenSettings | undefined): LateSettings {
  const entries = (Object.keys(STAND_INS) as (keyof LateSettings)[]).map((key) => {
    const [value, output] = [settings[key], given?.outputs.get(key)];
    // It is hidden as one that was set with --secret is, which leaves the inputs that identify a resource alone.
    return [key, value === undefined || !output ? value : pulumi.unsecret(output.apply(() => value))] as const;
  });
  return Object.fromEntries(entries);
}
