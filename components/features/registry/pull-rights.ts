// What lets the nodes pull images from a registry of the user's own.
import type { RoleAssignment } from "@pulumi/azure-native/authorization";
import * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "../../shared/azure/cluster";
import { grant, ROLES } from "../../shared/azure/grant";
import type { GroupContext } from "../../shared/azure/resource-group";
import type { RegistryCredentials } from "../../shared/contracts";
import { createSecret, type NamespaceContext } from "../../shared/in-cluster";
import { whenKnown } from "../../shared/inputs";
import { failRun } from "../../shared/run";
import { dockerConfig } from "./settings";

const PULL_SECRET = "cert-manager-registry";

/**
 * A registry in ABAC mode ignores AcrPull, and the other role is for that mode. The provider's API version does not
 * report the mode, and the registry's owner may switch it, so both are granted:
 * https://learn.microsoft.com/azure/container-registry/container-registry-rbac-abac-repository-permissions
 */
export function grantPulls(
  context: GroupContext,
  cluster: Cluster,
  registryId: pulumi.Input<string>,
): RoleAssignment[] {
  const { name, parent } = context;
  // AKS makes this identity with the cluster, so a rebuilt cluster gets new grants.
  const objectId = cluster.live.apply(
    (live) =>
      live.identityProfile?.kubeletidentity?.objectId ?? failRun(`The cluster ${live.name} has no kubelet identity.`),
  );
  const to = { objectId, type: "ServicePrincipal" } as const;
  return [
    grant(`${name}-registry-pull-grant`, { to, role: ROLES.acrPull, on: registryId }, { parent }),
    grant(`${name}-registry-read-grant`, { to, role: ROLES.repositoryReader, on: registryId }, { parent }),
  ];
}

/** The values that move all the images of cert-manager's chart, and those that each of its pods needs besides. */
export function mirrorValues({ path, credentials }: ImageRegistry): { chart: object; eachPod?: object } {
  const images = { imageRegistry: path, imageNamespace: "" };
  if (credentials === undefined) return { chart: images };
  const secret = pulumi.jsonStringify(whenKnown(path, (known) => dockerConfig(known, credentials))).apply((config) =>
    JSON.stringify({
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: PULL_SECRET },
      type: "kubernetes.io/dockerconfigjson",
      // In base64, because the chart runs this text as a template.
      data: { ".dockerconfigjson": Buffer.from(config).toString("base64") },
    }),
  );
  return {
    // The release owns its namespace, so it carries the Secret too. Helm makes Secrets before Deployments.
    chart: { ...images, global: { imagePullSecrets: [{ name: PULL_SECRET }] }, extraObjects: pulumi.secret([secret]) },
    // The chart names the Secret in service accounts, which a pod reads once. This replaces any that started without it.
    eachPod: { podAnnotations: { "hpcc-aks/pull-secret": PULL_SECRET } },
  };
}

export function createPullSecret(
  context: NamespaceContext,
  secretName: string,
  image: pulumi.Input<string>,
  login: RegistryCredentials,
): pulumi.Resource {
  const config = whenKnown(image, (path) => dockerConfig(path, login));
  const stringData = { ".dockerconfigjson": pulumi.secret(pulumi.jsonStringify(config)) };
  return createSecret(context, "registry", secretName, { type: "kubernetes.io/dockerconfigjson", stringData });
}

export interface ImageRegistry {
  /** The host and path before each image's name, such as `registry.example.com/jetstack`. */
  readonly path: pulumi.Input<string>;
  /** For a registry that the nodes have no role on. */
  readonly credentials?: RegistryCredentials;
}
