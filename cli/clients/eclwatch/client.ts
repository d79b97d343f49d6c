// HPCC's own client, over a connection that can trust a private certificate and tell a refused login from an outage.
import {
  createDefaultHttpClient,
  createHttpHeaders,
  createPipelineRequest,
  type PipelineResponse,
} from "@azure/core-rest-pipeline";
import { type IOptions, serializeRequest, WorkunitsService } from "@hpcc-js/comms";
import type { Agent } from "node:https";
import { explain, Failure } from "../../shared/failure";
import { Outage } from "./retry";

export interface Login {
  readonly username: string;
  readonly password: string;
}

export interface EclWatch {
  readonly url: URL;
  readonly agent: Agent;
  /** Absent where none is known; ECL Watch may need none. */
  readonly login?: Login;
}

// With no pipeline around it: a retry could submit a job twice, and a redirect carry the login to another host.
const client = createDefaultHttpClient();

class LoginRefused extends Failure {
  constructor(login: Login | undefined) {
    const cause = login
      ? `refused the login of ${login.username}`
      : "asks for a login, and the stack holds no password";
    super(`ECL Watch ${cause}. Pass --username, with the password in HPCC_AKS_PASSWORD or through --password-stdin.`);
  }
}

/** With a form, it is a POST. */
function send(
  { url, agent, login }: EclWatch,
  path: string,
  abortSignal: AbortSignal,
  form?: string,
): Promise<PipelineResponse> {
  const basic = login && Buffer.from(`${login.username}:${login.password}`).toString("base64");
  const headers = createHttpHeaders({
    "content-type": "application/x-www-form-urlencoded",
    ...(basic !== undefined && { authorization: `Basic ${basic}` }),
  });
  const method = form === undefined ? "GET" : "POST";
  const request = createPipelineRequest({ url: new URL(path, url).href, method, headers, body: form, abortSignal });
  return client.sendRequest(Object.assign(request, { agent })).catch((error: unknown) => {
    const remedy =
      (error as { code?: unknown }).code === "CERT_HAS_EXPIRED"
        ? "If that is the setting tls_certificate, set a new one and its key, and run `pulumi up`."
        : "`hpcc-aks status` shows whether it runs, and `hpcc-aks doctor` whether this machine is allowed.";
    throw new Outage(`ECL Watch at ${url.origin} could not be reached: ${explain(error)} (${remedy})`, error);
  });
}

/** Where a browser that has not signed in is sent, if anywhere. */
export async function signInPageOf({ url, agent }: EclWatch, deadline: AbortSignal): Promise<URL | undefined> {
  const location = (await send({ url, agent }, "/", deadline)).headers.get("location");
  return location === undefined ? undefined : new URL(location, url);
}

async function call(eclWatch: EclWatch, action: string, form: string, abortSignal: AbortSignal): Promise<unknown> {
  const { url, login } = eclWatch;
  const { status, bodyAsText } = await send(eclWatch, action, abortSignal, form);
  // With sessions on, ECL Watch sends a stranger to its login page.
  if ([302, 401, 403].includes(status)) throw new LoginRefused(login);
  try {
    return JSON.parse(bodyAsText ?? "");
  } catch {
    throw new Outage(`ECL Watch at ${url.origin} answered ${status}, and not in JSON.`);
  }
}

export function connection(eclWatch: EclWatch, deadline: AbortSignal): IOptions {
  return {
    baseUrl: eclWatch.url.origin,
    hookSend: (_, action, request) => call(eclWatch, action, serializeRequest(request), deadline),
  };
}

export function workunitsAt(eclWatch: EclWatch, deadline: AbortSignal): WorkunitsService {
  return new WorkunitsService(connection(eclWatch, deadline));
}

export async function asksForLogin({ url, agent }: EclWatch, deadline: AbortSignal): Promise<boolean> {
  try {
    await workunitsAt({ url, agent }, deadline).Ping();
    return false;
  } catch (error) {
    if (error instanceof LoginRefused) return true;
    throw error;
  }
}
