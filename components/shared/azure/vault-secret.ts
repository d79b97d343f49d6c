import { Secret } from "@pulumi/azure-native/keyvault/secret";
import * as pulumi from "@pulumi/pulumi";
import { RandomString } from "@pulumi/random";
import { parseResourceId } from "../../util/resource-id";
import type { Tags } from "../contracts";
import { whenListed } from "../inputs";

const KEY_VAULT_TAG_LIMIT = 15;

export interface VaultSecret {
  readonly vaultId: pulumi.Input<string>;
  /** The start of the secret's name. */
  readonly stem: pulumi.Input<string>;
  readonly content: Readonly<Record<string, pulumi.Input<string>>>;
  readonly tags?: Tags;
}

/** Writes a JSON secret that stays in the vault when its resource is deleted. */
export function publishSecret(
  name: string,
  { vaultId, stem, content, tags = {} }: VaultSecret,
  opts: pulumi.CustomResourceOptions,
): Secret {
  const vault = pulumi.output(vaultId).apply(parseResourceId);
  // A secret may outlive its resource, and a deleted one keeps its name for up to 90 days, so no name is used twice.
  const keepers = { vault: vault.apply((id) => `${id.resourceGroup}/${id.name}`.toLowerCase()) };
  const suffix = new RandomString(`${name}-suffix`, { length: 4, upper: false, special: false, keepers }, opts);
  const args = {
    resourceGroupName: vault.resourceGroup,
    vaultName: vault.name,
    secretName: pulumi.interpolate`${stem}-${suffix.result}`,
    properties: { value: pulumi.jsonStringify(content), contentType: "application/json" },
    tags: whenListed(tags, (all) => Object.fromEntries(Object.entries(all).slice(0, KEY_VAULT_TAG_LIMIT))),
  };
  // It is retained because an Owner can write a secret but not delete it, and the provider would stop a destroy there.
  // Its name is ignored so that a secret from release 0.1.0 keeps its shorter one. A replacement takes the new name.
  return new Secret(name, args, { ...opts, retainOnDelete: true, ignoreChanges: ["secretName"] });
}
