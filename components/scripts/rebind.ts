import type { Call } from "./kubernetes";

/**
 * Lets claims that were made again have their old volumes. Kubernetes keeps a retained volume for the uid of the claim
 * that had it, and gives it to no later claim of the same name.
 */
export async function rebindClaims(call: Call, { NAMESPACE = "", CLAIMS = "" }: NodeJS.ProcessEnv): Promise<void> {
  for (const name of CLAIMS.split(" ").filter(Boolean)) {
    const claim = (await call("GET", `/api/v1/namespaces/${NAMESPACE}/persistentvolumeclaims/${name}`)) as {
      metadata: { uid: string };
      spec: { volumeName: string };
    };
    const path = `/api/v1/persistentvolumes/${claim.spec.volumeName}`;
    const { uid } = ((await call("GET", path)) as { spec: { claimRef?: { uid?: string } } }).spec.claimRef ?? {};
    if (uid !== undefined && uid !== claim.metadata.uid)
      await call("PATCH", path, { spec: { claimRef: { uid: null, resourceVersion: null } } });
  }
}
