import { join } from "node:path";
import { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import type { ReleaseScope } from "../../shared/in-cluster";
import { clusterVariables, installedScript, WITH_PREVIOUS_OUTPUT } from "../../shared/script";
import { shortHash } from "../../util/digest";

/** Windows holds 32,767 characters in a variable. Past this, the file has one digest, and any edit ends the sessions. */
const MOST_DIGESTS = 2000;

function digestsOf(htpasswd: string): string {
  const logins = htpasswd.trim().split(/\s*\n\s*/);
  return (logins.length > MOST_DIGESTS ? [htpasswd] : logins).map((login) => shortHash(login, 12)).join(" ");
}

/**
 * Signs everyone out when a password changes or a user is removed. It is a Command of its own because its previous output
 * records the logins, and the other step after the release loses that whenever it is replaced.
 */
export function endOldSessions(
  { name, parent, namespaceName, args }: ReleaseScope,
  htpasswd: pulumi.Input<string>,
  running: pulumi.Resource,
): void {
  const variables = { NAMESPACE: namespaceName, LOGINS: pulumi.secret(htpasswd).apply(digestsOf) };
  new local.Command(
    `${name}-sessions`,
    {
      ...installedScript(
        join(__dirname, "scripts", "end-sessions"),
        clusterVariables(args.cluster.kubeconfig, variables),
      ),
      create: "end the sessions of old logins",
      ...WITH_PREVIOUS_OUTPUT,
    },
    { parent, dependsOn: running, additionalSecretOutputs: ["stdout"] },
  );
}
