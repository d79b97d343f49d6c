import { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import type { Tags } from "../../shared/azure/resource-group";
import { publishSecret } from "../../shared/azure/vault-secret";
import { storedScript } from "../../shared/script";
import { parseResourceId } from "../../util/resource-id";

export function publishLogin(
  {
    name,
    parent,
    suffix,
    args,
  }: { name: string; parent: pulumi.Resource; suffix: pulumi.Output<string>; args: { tags?: Tags } },
  vaultId: pulumi.Input<string>,
  login: { username: pulumi.Input<string>; password: pulumi.Output<string> },
): void {
  const vault = pulumi.output(vaultId).apply(parseResourceId);
  const secret = publishSecret(
    `${name}-published-login`,
    { vaultId, stem: pulumi.interpolate`eclwatch-login-${suffix}`, content: login, tags: args.tags },
    { parent },
  );
  new local.Command(
    `${name}-unpublish-login`,
    {
      ...storedScript("delete-vault-secret", { VAULT: vault.name, SECRET: secret.name }),
      delete: "delete the published login",
      triggers: [vault.name, secret.name],
    },
    { parent },
  );
}
