// Reads from the Kubernetes API with the stack's own kubeconfig, so that no kubectl is needed.
import { createHttpHeaders } from "@azure/core-rest-pipeline";
import { Agent } from "node:https";
import { z } from "zod";
import { EXIT, Failure } from "../failure";
import { send } from "../https";
import { runToolForJson } from "../tools";

const exec = z.object({
  command: z.string(),
  args: z.array(z.string()).default([]),
  env: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
});
const server = z.object({ server: z.string(), "certificate-authority-data": z.string() });
const kubeconfig = z.object({
  clusters: z.tuple([z.object({ cluster: server })]),
  users: z.tuple([z.object({ user: z.object({ exec }) })]),
});
const credential = z.object({ status: z.object({ token: z.string() }) });
const refusal = z.object({ message: z.string() });

/** The document at a path such as `/api/v1/pods`. */
export type KubernetesGet = (path: string) => Promise<unknown>;

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function connect(kubeconfigText: string, deadline: AbortSignal): Promise<KubernetesGet> {
  const config = kubeconfig.safeParse(parseOrUndefined(kubeconfigText)).data;
  if (config === undefined) throw new Failure("The output kubeconfig is not one that this program writes.");
  const [{ cluster }] = config.clusters;
  const { command, args, env } = config.users[0].user.exec;
  const variables = Object.fromEntries((env ?? []).map(({ name, value }) => [name, value]));
  const { token } = credential.parse(await runToolForJson(command, args, { env: variables })).status;
  const agent = new Agent({ ca: Buffer.from(cluster["certificate-authority-data"], "base64") });

  return async (path) => {
    const request = {
      url: new URL(path, cluster.server).href,
      headers: createHttpHeaders({ authorization: `Bearer ${token}`, accept: "application/json" }),
      abortSignal: deadline,
    };
    const { status, bodyAsText } = await send(request, agent);
    const body = parseOrUndefined(bodyAsText ?? "");
    if (status === 200 && body !== undefined) return body;
    const reason = refusal.safeParse(body).data?.message ?? "it gave no reason";
    throw new Failure(`The Kubernetes API answered ${status}: ${reason}`, EXIT.unavailable);
  };
}
