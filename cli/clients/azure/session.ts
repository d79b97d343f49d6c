// The Azure CLI's sign-in. No other source of credentials is tried.
import { z } from "zod";
import { runToolForJson } from "../../shared/tools";
import { type ArmClient, createArmClient } from "./client";

/** The client asks for a new token two minutes before the old one ends. */
const RENEW_BEFORE_MS = 120_000;

const cloud = z.object({ endpoints: z.object({ resourceManager: z.string() }) });
const grant = z.object({ accessToken: z.string(), subscription: z.string() });
const claims = z.object({
  oid: z.string(),
  exp: z.number(),
  unique_name: z.string().optional(),
  appid: z.string().optional(),
});

export interface Session {
  readonly subscription: string;
  readonly objectId: string;
  /** A person's sign-in name, or an application's id. */
  readonly who: string;
  readonly deadline: AbortSignal;
  readonly azure: ArmClient;
}

type AccessToken = Pick<Session, "subscription" | "objectId" | "who"> & { token: string; expiresOnTimestamp: number };

async function fetchToken(subscription?: string): Promise<AccessToken> {
  const scope = subscription === undefined ? [] : [`--subscription=${subscription}`];
  const granted = grant.parse(await runToolForJson("az", ["account", "get-access-token", ...scope, "--output=json"]));
  const [, payload = ""] = granted.accessToken.split(".");
  const { oid, exp, unique_name, appid } = claims.parse(JSON.parse(Buffer.from(payload, "base64url").toString()));
  return {
    token: granted.accessToken,
    expiresOnTimestamp: exp * 1000,
    subscription: granted.subscription,
    objectId: oid,
    who: unique_name ?? appid ?? oid,
  };
}

/** @param subscription If it is undefined, the Azure CLI's default is used. */
export async function signIn(subscription: string | undefined, deadline: AbortSignal): Promise<Session> {
  const [first, shown] = await Promise.all([
    fetchToken(subscription),
    runToolForJson("az", ["cloud", "show", "--output=json"]),
  ]);
  let current = first;
  const getToken = async (): Promise<AccessToken> => {
    if (current.expiresOnTimestamp - Date.now() < RENEW_BEFORE_MS) current = await fetchToken(first.subscription);
    return current;
  };
  const endpoint = cloud.parse(shown).endpoints.resourceManager.replace(/\/$/, "");
  const azure = createArmClient(endpoint, { getToken }, deadline);
  return { subscription: first.subscription, objectId: first.objectId, who: first.who, deadline, azure };
}

/** The path of what belongs to the subscription as a whole, such as `Microsoft.Compute/skus`. */
export function providerPath({ subscription }: Session, rest: string): string {
  return `/subscriptions/${subscription}/providers/${rest}`;
}
