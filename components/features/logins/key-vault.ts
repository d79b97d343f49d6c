import { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import { publishSecret } from "../../shared/azure/vault-secret";
import type { ReleaseScope } from "../../shared/in-cluster";
import { storedScript } from "../../shared/script";
import { parseResourceId } from "../../util/resource-id";

export function publishLogin(
  { name, parent, suffix, args }: ReleaseScope,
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
