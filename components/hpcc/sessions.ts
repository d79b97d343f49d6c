import { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import { shortHash } from "../util/digest";
import { kubernetesScript } from "../shared/script";
import type { ReleaseContext } from "./args";

/** Windows holds 32,767 characters in a variable. Past this, the file has one digest, and any edit ends the sessions. */
const MOST_DIGESTS = 2000;

function digestsOf(htpasswd: string): string {
  const logins = htpasswd.trim().split(/\s*\n\s*/);
  return (logins.length > MOST_DIGESTS ? [htpasswd] : logins).map((login) => shortHash(login, 12)).join(" ");
}

/** Signs everyone out when a password changes or a user is removed. */
export function endOldSessions(
  { name, parent, namespaceName, args }: ReleaseContext,
  htpasswd: pulumi.Input<string>,
  running: pulumi.Resource,
): void {
  const environment = { NAMESPACE: namespaceName, LOGINS: pulumi.secret(htpasswd).apply(digestsOf) };
  new local.Command(
    `${name}-sessions`,
    {
      ...kubernetesScript("end-sessions", args.cluster.kubeconfig, environment),
      create: "end the sessions of old logins",
      addPreviousOutputInEnv: true,
      logging: "none",
    },
    { parent, dependsOn: running, additionalSecretOutputs: ["stdout"] },
  );
}
