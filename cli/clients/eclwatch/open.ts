// Finds a stack's ECL Watch, and logs in.
import { text } from "node:stream/consumers";
import { Failure } from "../../shared/failure";
import { type Deployment, notDeployed } from "../../stack/deployment";
import type { Stack } from "../../stack/pulumi";
import { asksForLogin, type EclWatch, type Login, workunitsAt } from "./client";
import { retryingOutages } from "./retry";
import { trustFor } from "./trust";

export interface LoginOptions {
  readonly username?: string;
  readonly passwordStdin?: boolean;
  readonly caFile?: string;
}

/** Standard input can be read only once. */
const typedPasswords = new WeakMap<LoginOptions, string>();

async function loginFor(options: LoginOptions, { login, secrets }: Deployment): Promise<Login | undefined> {
  if (options.passwordStdin === true && !typedPasswords.has(options))
    typedPasswords.set(options, (await text(process.stdin)).replace(/\r?\n$/, ""));
  const username = options.username ?? login?.username;
  const given = typedPasswords.get(options) ?? process.env.HPCC_AKS_PASSWORD;
  const password = [given, username === login?.username ? secrets.admin_password : undefined].find(Boolean);
  return username === undefined || password === undefined ? undefined : { username, password };
}

export async function openEclWatch(
  { stack, deployment }: { readonly stack: Stack; readonly deployment: Deployment },
  options: LoginOptions,
  deadline: AbortSignal,
): Promise<EclWatch> {
  const endpoint = deployment.endpoints.find(({ name }) => name === "eclwatch") ?? notDeployed(stack, "ECL Watch");
  const url = new URL(endpoint.url);
  const login = await loginFor(options, deployment);
  const { agent, awaitsRenewal } = await trustFor({ deployment, endpoint, caFile: options.caFile, deadline });
  const guarded = await retryingOutages(() => asksForLogin({ url, agent }, deadline), deadline, awaitsRenewal);
  if (!guarded && (deployment.login?.kind ?? "none") !== "none") {
    throw new Failure(
      `ECL Watch at ${url.origin} answers with no login, although the stack has one: anyone who reaches it can run code. ` +
        "Look for `esp` in helm_values, and run `pulumi up --refresh`.",
    );
  }
  await workunitsAt({ url, agent, login }, deadline).Ping();
  return { url, agent, login };
}
