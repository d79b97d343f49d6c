import { listManagedClusterUserCredentials } from "@pulumi/azure-native/containerservice/listManagedClusterUserCredentials";
import type * as pulumi from "@pulumi/pulumi";
import { failRun } from "../shared/fail-run";
import { connectionOf } from "../shared/script";
import type { LiveCluster } from "./live-cluster";

/** The Entra application of every AKS API server. */
const AKS_SERVER_ID = "6dae42f8-4368-4678-94ff-3960e28e3630";

function kubeloginArgs(mode: string, tenant: string | undefined): string[] {
  return [
    "get-token",
    ...["--login", mode, "--server-id", AKS_SERVER_ID],
    // Otherwise the token is of az's default tenant, which need not be the cluster's.
    ...(tenant === undefined ? [] : ["--tenant-id", tenant]),
    // The variables that Pulumi signs in with. The other two modes use a sign-in that exists already.
    ...(["azurecli", "azd"].includes(mode) ? [] : ["--use-azurerm-env-vars"]),
  ];
}

/** Azure's own kubeconfig would stop at a device-code prompt. Ours holds no token, so it serves any later run. */
export async function readKubeconfig(
  resourceGroupName: string,
  { name, aadProfile, apiServerAccessProfile }: LiveCluster,
  kubeloginMode: string,
  opts: pulumi.InvokeOptions,
): Promise<string> {
  // A private cluster's private name resolves only in networks that are linked to its zone.
  const serverFqdn = apiServerAccessProfile?.enablePrivateClusterPublicFQDN === true ? "public" : undefined;
  const { kubeconfigs } = await listManagedClusterUserCredentials(
    { resourceGroupName, resourceName: name, format: "exec", serverFqdn },
    opts,
  ).catch(failRun);
  const { cluster } = connectionOf(Buffer.from(kubeconfigs[0]?.value ?? "", "base64").toString());
  const exec = {
    apiVersion: "client.authentication.k8s.io/v1beta1",
    command: "kubelogin",
    args: kubeloginArgs(kubeloginMode, aadProfile?.tenantID),
    interactiveMode: "Never",
  };
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name, cluster }],
    users: [{ name, user: { exec } }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    "current-context": name,
  });
}
