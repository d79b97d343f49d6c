// The steps that AKS takes: azure-aks-docs, supported-kubernetes-versions.md, "Can I skip multiple AKS versions".
import { KUBERNETES_SUPPORT, kubernetesMinor } from "../chart/versions";

export const minorOf = (version: string): number => Number(version.split(".")[1]);

const OLDEST_SUPPORTED = Math.min(...Object.keys(KUBERNETES_SUPPORT).map(minorOf));

/**
 * Why AKS would refuse to take a cluster to a version, and the way there. A lower patch is no step: it is only the
 * least that may run. Skips between long-term versions need the Premium tier, which no setting chooses.
 */
export function kubernetesStepRefusal(
  wanted: string,
  { running, resourceGroup, name }: { running: string; resourceGroup: string; name: string },
): string | undefined {
  const next = minorOf(running) + 1;
  const step = minorOf(wanted) - minorOf(running);
  if (step === 0) return undefined;
  if (step < 0)
    return `The cluster runs ${running}, and Kubernetes cannot go down. Set it to ${kubernetesMinor(running)}, also if AKS or someone else upgraded the cluster.`;
  // AKS allows this one skip only for the control plane and all pools in one request, and an update makes several.
  if (next < OLDEST_SUPPORTED) {
    const cluster = `--resource-group ${resourceGroup} --name ${name}`;
    return (
      `The cluster runs ${running}, and 1.${next} is out of support too. AKS takes it only to its oldest supported version, with all pools at once. ` +
      `Find that with \`az aks get-upgrades ${cluster}\`, run \`az aks upgrade ${cluster} --kubernetes-version VERSION\`, and set this to the same.`
    );
  }
  return step > 1
    ? `The cluster runs ${running}, and AKS goes up one minor version at a time. Set it to 1.${next} and run \`pulumi up\`, then raise it again.`
    : undefined;
}
