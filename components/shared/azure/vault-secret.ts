// From 27 February 2027 Key Vault's management API answers no version before 2026-02-01 (Azure/azure-cli#34020), and
// the provider's own `Secret` uses an earlier one. A template deployment names the version itself.
import { Deployment } from "@pulumi/azure-native/resources/deployment";
import * as pulumi from "@pulumi/pulumi";
import { RandomString } from "@pulumi/random";
import { parseResourceId } from "../../util/resource-id";
import type { Tags } from "../contracts";
import { whenListed } from "../inputs";

const KEY_VAULT_TAG_LIMIT = 15;

/** Azure keeps a `secureString` out of the deployment's history. */
const WRITE_SECRET = {
  $schema: "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
  contentVersion: "1.0.0.0",
  parameters: { name: { type: "string" }, value: { type: "secureString" }, tags: { type: "object" } },
  resources: [
    {
      type: "Microsoft.KeyVault/vaults/secrets",
      apiVersion: "2026-02-01",
      name: "[parameters('name')]",
      tags: "[parameters('tags')]",
      properties: { value: "[parameters('value')]", contentType: "application/json" },
    },
  ],
};

/** A secret may outlive its resource, and a deleted one keeps its name for up to 90 days, so no name is used twice. */
export function newSecretName(
  name: string,
  vaultId: pulumi.Input<string>,
  stem: pulumi.Input<string>,
  opts: pulumi.CustomResourceOptions,
): pulumi.Output<string> {
  const vault = pulumi.output(vaultId).apply(parseResourceId);
  const keepers = { vault: vault.apply((id) => `${id.resourceGroup}/${id.name}`.toLowerCase()) };
  const suffix = new RandomString(`${name}-suffix`, { length: 4, upper: false, special: false, keepers }, opts);
  return pulumi.interpolate`${stem}-${suffix.result}`;
}

export interface VaultSecret {
  readonly vaultId: pulumi.Input<string>;
  readonly secretName: pulumi.Input<string>;
  readonly content: Readonly<Record<string, pulumi.Input<string>>>;
  readonly tags?: Tags;
}

/** Writes a JSON secret, which stays in the vault when this resource is deleted. */
export function publishSecret(name: string, secret: VaultSecret, opts: pulumi.CustomResourceOptions): void {
  const { vaultId, secretName, content, tags: all = {} } = secret;
  const vault = pulumi.output(vaultId).apply(parseResourceId);
  const tags = whenListed(all, (known) => Object.fromEntries(Object.entries(known).slice(0, KEY_VAULT_TAG_LIMIT)));
  const parameters = {
    name: { value: pulumi.interpolate`${vault.name}/${secretName}` },
    value: { value: pulumi.secret(pulumi.jsonStringify(content)) },
    tags: { value: tags },
  };
  const properties = { mode: "Incremental" as const, template: WRITE_SECRET, parameters };
  const args = { resourceGroupName: vault.resourceGroup, deploymentName: secretName, tags, properties };
  // Only a record of the deployment is retained. A lock on the vault's group would refuse its deletion, and stop a destroy.
  new Deployment(name, args, { ...opts, retainOnDelete: true });
}
