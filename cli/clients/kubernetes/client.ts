// The Kubernetes API, through its official client and the stack's own kubeconfig.
import type * as K8s from "@kubernetes/client-node";
import { once } from "node:events";
import type { Agent, RequestOptions } from "node:https";
import { ApiError, type Call, isTransient, NoAnswerError } from "../../../components/scripts/kubernetes";
import { ProxyAwareAgent } from "../../../components/scripts/proxy";
import { retry } from "../../../components/util/retry";
import { EXIT, Failure, messageOf } from "../../shared/failure";
import { withTimeout } from "../../shared/options";

const SIGN_IN_SECONDS = 120;
const ANSWER_SECONDS = 30;
const ATTEMPTS = 3;

/** Each patch is sent as a JSON merge patch. A refusal rejects with an `ApiError`, and silence with a `NoAnswerError`. */
export interface KubernetesClient {
  readonly core: K8s.CoreV1Api;
  readonly batch: K8s.BatchV1Api;
  /** For the functions that this command shares with the program's scripts. */
  readonly call: Call;
}

/** Runs the kubeconfig's credential plugin, which is kubelogin. */
async function signIn(config: K8s.KubeConfig, signal: AbortSignal): Promise<{ agent: Agent; authorization?: string }> {
  const options: RequestOptions & { headers: { Authorization?: string } } = { headers: {} };
  const timedOut = once(withTimeout(signal, SIGN_IN_SECONDS), "abort").then(() => {
    throw new Error("It did not finish in time.");
  });
  await Promise.race([config.applyToHTTPSOptions(options), timedOut]).catch((error: unknown) => {
    // The JSON parser's message would quote the plugin's output, which may hold a token.
    const reason = error instanceof SyntaxError || error instanceof TypeError ? "It gave no token." : messageOf(error);
    throw new Failure(`kubelogin could not sign in. ${reason.trim()}`, EXIT.unavailable);
  });
  const { ca, cert, key, headers } = options;
  // The client's own agent ignores HTTPS_PROXY and NO_PROXY.
  const agent = new ProxyAwareAgent({ ca, cert, key }, config.getCurrentCluster()?.proxyUrl);
  return { agent, authorization: headers.Authorization };
}

function refusalReason(body: string): string | undefined {
  try {
    return (JSON.parse(body) as { message?: string }).message;
  } catch {
    return undefined;
  }
}

/** The client signs in at its first request, and again when its token has expired. `signal` ends every request. */
export async function connectKubernetes(kubeconfig: string, signal: AbortSignal): Promise<KubernetesClient> {
  // It takes most of a second to load, so a command that does not reach the cluster must not import it.
  const k8s = await import("@kubernetes/client-node");
  const readConfig = (): { config: K8s.KubeConfig; server: URL } => {
    try {
      const config = new k8s.KubeConfig();
      config.loadFromString(kubeconfig);
      return { config, server: new URL(config.getCurrentCluster()?.server ?? "") };
    } catch {
      throw new Failure("The output kubeconfig is not one that this program writes.");
    }
  };
  const { server } = readConfig();
  const http = new k8s.IsomorphicFetchHttpLibrary();
  let signedIn: ReturnType<typeof signIn> | undefined;

  const sendOnce = async (request: K8s.RequestContext): Promise<K8s.ResponseContext> => {
    signal.throwIfAborted();
    // A KubeConfig caches its token, so each sign-in takes a new one.
    const { agent, authorization } = await (signedIn ??= signIn(readConfig().config, signal));
    request.setAgent(agent);
    request.setSignal(withTimeout(signal, ANSWER_SECONDS));
    if (authorization !== undefined) request.setHeaderParam("Authorization", authorization);
    if (request.getHttpMethod() === k8s.HttpMethod.PATCH)
      request.setHeaderParam("Content-Type", k8s.PatchStrategy.MergePatch);
    const noAnswer = (cause: unknown): never => {
      const reason = cause instanceof k8s.AbortError ? "timed out" : messageOf(cause).replace(/^.*?, reason: /, "");
      throw new NoAnswerError(`The Kubernetes API at ${server.host} did not answer: ${reason}`, { cause });
    };
    const { httpStatusCode: status, headers, body } = await http.send(request).toPromise().catch(noAnswer);
    const bytes = await body.binary().catch(noAnswer);
    if (status === 401) signedIn = undefined;
    if (status >= 300) throw new ApiError(status, refusalReason(bytes.toString()));
    return new k8s.ResponseContext(status, headers, new k8s.SelfDecodingBody(Promise.resolve(bytes)));
  };
  const send = (request: K8s.RequestContext): Promise<K8s.ResponseContext> =>
    retry(() => sendOnce(request), { isTransient, attempts: ATTEMPTS, signal });

  const configuration = k8s.createConfiguration({
    baseServer: new k8s.ServerConfiguration(server.origin, {}),
    httpApi: k8s.wrapHttpLibrary({ send }),
  });
  return {
    core: new k8s.CoreV1Api(configuration),
    batch: new k8s.BatchV1Api(configuration),
    async call(method, path, body) {
      const request = configuration.baseServer.makeRequestContext(
        path,
        k8s.HttpMethod[method as keyof typeof K8s.HttpMethod],
      );
      request.setHeaderParam("Content-Type", "application/json");
      request.setBody(JSON.stringify(body));
      return JSON.parse(await (await send(request)).body.text()) as unknown;
    },
  };
}
