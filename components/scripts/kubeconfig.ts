import { parse } from "yaml";
import type { Connection } from "./kubernetes";

interface Kubeconfig {
  "current-context": string;
  contexts?: { name: string; context: { cluster: string; user: string } }[];
  clusters?: { name: string; cluster: Connection["cluster"] }[];
  users?: { name: string; user: Connection["user"] }[];
}

/** The cluster and the user of a kubeconfig's current context. */
export function connectionOf(kubeconfig: string): Connection {
  // A pretty error would quote the kubeconfig, which may hold a key.
  const config = parse(kubeconfig, { logLevel: "error", prettyErrors: false }) as Kubeconfig | null;
  const context = config?.contexts?.find(({ name }) => name === config["current-context"])?.context;
  const cluster = config?.clusters?.find(({ name }) => name === context?.cluster)?.cluster;
  const user = config?.users?.find(({ name }) => name === context?.user)?.user;
  if (cluster === undefined || user === undefined) throw new Error("The kubeconfig has no usable current context.");
  return { cluster, user };
}
