// HPCC's own client, over a connection that can trust a private certificate and tell a refused login from an outage.
import { createHttpHeaders } from "@azure/core-rest-pipeline";
import { serializeRequest, WorkunitsService } from "@hpcc-js/comms";
import type { Agent } from "node:https";
import { EXIT, explain, Failure } from "../failure";
import { send } from "../https";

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

const HOW_TO_GIVE_A_LOGIN = "Pass --username, with the password in HPCC_AKS_PASSWORD or through --password-stdin.";

function refusal(login: Login | undefined): Failure {
  const cause = login ? `refused the login of ${login.username}` : "asks for a login, and the stack holds no password";
  return new Failure(`ECL Watch ${cause}. ${HOW_TO_GIVE_A_LOGIN}`);
}

async function call(
  { url, agent, login }: EclWatch,
  action: string,
  form: string,
  abortSignal: AbortSignal,
): Promise<unknown> {
  const basic = login && Buffer.from(`${login.username}:${login.password}`).toString("base64");
  const headers = createHttpHeaders({
    "content-type": "application/x-www-form-urlencoded",
    ...(basic !== undefined && { authorization: `Basic ${basic}` }),
  });
  const request = { url: new URL(action, url).href, method: "POST", headers, body: form, abortSignal } as const;
  const { status, bodyAsText } = await send(request, agent).catch((error: unknown) => {
    const remedy = "`hpcc-aks status` shows whether it runs, and `hpcc-aks doctor` whether this machine is allowed.";
    throw new Failure(
      `ECL Watch at ${url.origin} could not be reached: ${explain(error)} (${remedy})`,
      EXIT.unavailable,
    );
  });
  // With sessions on, ECL Watch sends a stranger to its login page.
  if ([302, 401, 403].includes(status)) throw refusal(login);
  try {
    return JSON.parse(bodyAsText ?? "");
  } catch {
    throw new Failure(`ECL Watch at ${url.origin} answered ${status}, and not in JSON.`, EXIT.unavailable);
  }
}

export function workunitsAt(eclWatch: EclWatch, deadline: AbortSignal): WorkunitsService {
  return new WorkunitsService({
    baseUrl: eclWatch.url.origin,
    hookSend: (_, action, request) => call(eclWatch, action, serializeRequest(request), deadline),
  });
}
