// Who may use the cluster, and a Kubernetes provider that is handed on only when the deployer really can.
import { join } from "node:path";
import { local } from "@pulumi/command";
import { Provider } from "@pulumi/kubernetes/provider";
import * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "../shared/azure/cluster";
import { grantEach, ROLES } from "../shared/azure/grant";
import type { GroupContext } from "../shared/azure/resource-group";
import type { ClusterAccess, Principal } from "../shared/contracts";
import { dependingOn } from "../shared/inputs";
import { concealed } from "../shared/run";
import { clusterVariables, installedScript } from "../shared/script";
import type { AksClusterArgs } from "./args";
import { type LiveCluster, readKubeconfig } from "./live-cluster";

export function openAccess(
  { name, parent, inGroup }: GroupContext,
  cluster: Cluster,
  args: AksClusterArgs,
): Omit<ClusterAccess, "location"> {
  const { deployer, admins = [], users = [], viewers = [], api } = args;
  const grantAll = (label: string, role: string, principals: readonly Principal[]): pulumi.Resource[] =>
    grantEach(`${name}-${label}`, principals, { role, on: cluster.resource.id }, { parent });
  const administrators = grantAll("admin", ROLES.clusterAdmin, [deployer, ...admins]);
  grantAll("viewer", ROLES.clusterReader, viewers);
  grantAll("user", ROLES.clusterUser, [...admins, ...users, ...viewers]);

  const allowedRanges = pulumi.output(api.private === true ? [] : api.allowedRanges);
  const sources = pulumi.all([inGroup.resourceGroupName, cluster.live, args.kubeloginMode ?? "azurecli"]);
  const kubeconfig = pulumi.secret(
    sources.apply(([group, live, mode]) => readKubeconfig(group, live, mode, { parent })),
  );
  if (pulumi.runtime.isDryRun())
    pulumi.all([cluster.live, allowedRanges]).apply(([live, ranges]) => explainSlowPreview(live, ranges));
  const variables = clusterVariables(kubeconfig, {
    DEPLOYER: deployer.objectId,
    ALLOWED_RANGES: allowedRanges.apply((ranges) => ranges.join(", ")),
  });
  // A grant takes minutes to work, and an edit of the allow-list nearly as long. This runs again when either changes.
  const wait = {
    ...installedScript(join(__dirname, "scripts", "await-access"), variables),
    create: "wait for access to the cluster",
    triggers: [cluster.live.resourceUID],
  };
  const gate = new local.Command(`${name}-access`, wait, { parent, dependsOn: administrators });
  const working = pulumi.secret(dependingOn(gate.id, kubeconfig));
  const { resource, nodeResourceGroup } = cluster;
  return { provider: createProvider(name, parent, working), kubeconfig: working, nodeResourceGroup, resource };
}

function createProvider(name: string, parent: pulumi.Resource, kubeconfig: pulumi.Output<string>): Provider {
  const config = {
    kubeconfig,
    // Without an identifier, a kubeconfig that a preview does not know would replace everything in the cluster. It
    // depends on no resource, or the engine would close this provider while a targeted destroy still needs it.
    clusterIdentifier: name,
    enableSecretMutable: true,
    enableConfigMapMutable: true,
    // Otherwise a field that someone has edited by hand is a conflict at each later update.
    enablePatchForce: true,
  };
  // The SDK copies PULUMI_K8S_* variables into the inputs, where one meant for a single run would stay in the state and
  // apply to each later refresh. The provider reads the variables itself.
  const onlyOurConfig: pulumi.ResourceTransformation = ({ props, opts }) => ({
    props: Object.fromEntries(Object.entries(props).filter(([key]) => key in config)),
    opts,
  });
  return new Provider(`${name}-kubernetes`, config, { parent, transformations: [onlyOurConfig] });
}

/** A preview does not edit the allow-list, and the provider waits in silence for an API that does not admit it. */
async function explainSlowPreview(live: LiveCluster, wanted: readonly string[]): Promise<void> {
  const added = wanted.filter((range) => live.apiServerAccessProfile?.authorizedIPRanges?.includes(range) === false);
  if (added.length === 0) return;
  await pulumi.log.info(
    `The API server's authorized IP ranges do not include ${concealed(added.join(", "))} yet. From there, this preview may take a few minutes; set the variable PULUMI_K8S_CLIENT_TIMEOUT to 15 to shorten it.`,
  );
}
