// Calls the Kubernetes API with the stack's own kubeconfig.
import { type Call, connect, currentConnection } from "../../../components/scripts/kubernetes.cjs";
import { withRetries } from "../../../components/scripts/retries.cjs";
import { Failure } from "../../shared/failure";

/** The document at a path such as `/api/v1/pods`. */
export type KubernetesGet = (path: string) => Promise<unknown>;

function connectionIn(kubeconfig: string): ReturnType<typeof currentConnection> {
  try {
    return currentConnection(JSON.parse(kubeconfig));
  } catch {
    throw new Failure("The output kubeconfig is not one that this program writes.");
  }
}

/** For work that lasts, and so must get past a busy server or a token that has expired. */
export function clusterCaller(kubeconfig: string, signal?: AbortSignal): Call {
  return withRetries(connect(connectionIn(kubeconfig), signal));
}

export function clusterReader(kubeconfig: string, deadline: AbortSignal): KubernetesGet {
  const call = clusterCaller(kubeconfig, deadline);
  return (path) => call("GET", path);
}
