// A deployed HPCC, as the commands that work inside its cluster need it.
import type { DeploymentRecord } from "../../../components/state/record";
import type { StackOptions } from "../../shared/options";
import { type Deployment, notDeployed, readDeployment } from "../../stack/deployment";
import { openStack, type Stack } from "../../stack/pulumi";

export interface Site {
  readonly stack: Stack;
  readonly deployment: Deployment;
  readonly kubeconfig: string;
  /** HPCC's own. */
  readonly namespace: string;
  readonly backup: DeploymentRecord["backup"];
}

export function siteOf(stack: Stack, deployment: Deployment): Site {
  const namespace = deployment.namespace ?? notDeployed(stack, "HPCC");
  const kubeconfig = deployment.secrets.kubeconfig ?? notDeployed(stack, "kubeconfig");
  return { stack, deployment, kubeconfig, namespace, backup: deployment.backup };
}

export async function openSite(options: StackOptions): Promise<Site> {
  const stack = await openStack(options);
  return siteOf(stack, (await readDeployment(stack, { decrypt: true })) ?? notDeployed(stack, "HPCC"));
}
