// How oauth2-proxy is set up in front of ECL Watch, and how ECL Watch is set up behind it.
import { ECLWATCH_POD_PORT } from "../../chart/endpoints";
import type { Values } from "../../chart/reading";
import { BEHIND_PROXY } from "../../chart/services";
import type { Size } from "../../nodes/pod-sizes";

export const PROXY = "eclwatch-microsoft-entra-proxy";

export const PROXY_LABELS = { "app.kubernetes.io/name": PROXY };

/** For ECL Watch's entry of `esp`. The proxy asks for the login, and ECL Watch admits nothing but the proxy. */
export const BEHIND_PROXY_VALUES: Values = {
  auth: "none",
  labels: { server: BEHIND_PROXY },
  // An old pod keeps the load balancer's label, and would read the new config, with no login, if its container restarted.
  service: { ingress: [{ from: [{ podSelector: { matchLabels: PROXY_LABELS } }] }] },
};

export const PROXY_POD: Size = { milliCpu: 50, memoryMiB: 128 };

export const CALLBACK_PATH = "/oauth2/callback";
export const GROUPS_ANNOTATION = "hpcc-aks/groups";
/** Someone who has left a group keeps a session until it ends. */
const SESSION_HOURS = 8;
/** The group that password users are put in. No object id looks like it. */
const PASSWORD_USERS = "password-users";

export interface ProxySpec {
  readonly clientId: string;
  /** Object ids. */
  readonly groups: readonly string[];
  /** ECL Watch's, as users have it. */
  readonly url: string;
  readonly namespace: string;
}

/** Where the proxy finds its files and ECL Watch. */
export interface ProxyPlaces {
  readonly config: string;
  readonly certificate: string;
  readonly key: string;
  readonly htpasswd: string;
  readonly listen: string;
  /** Left out, it is ECL Watch's Service. */
  readonly upstream?: string;
}

export const IN_POD: ProxyPlaces = {
  config: "/config/config.yaml",
  certificate: "/tls/tls.crt",
  key: "/tls/tls.key",
  htpasswd: "/login/htpasswd",
  listen: `:${ECLWATCH_POD_PORT}`,
};

/** The file for `--alpha-config`. Only that form can keep a header from ECL Watch. */
export function proxyConfig({ clientId, groups, namespace }: ProxySpec, places = IN_POD): string {
  const provider = {
    id: "entra",
    provider: "entra-id",
    clientID: clientId,
    // User.Read lets the proxy ask for the groups of someone who has more than a token holds.
    scope: "openid profile User.Read",
    allowedGroups: [...groups, PASSWORD_USERS],
    code_challenge_method: "S256",
    skipClaimsFromProfileURL: true,
    microsoftEntraIDConfig: { federatedTokenAuth: true },
    oidcConfig: {
      // Workload ID sets the variable, and the proxy fills it in.
      issuerURL: "https://login.microsoftonline.com/${AZURE_TENANT_ID}/v2.0",
      insecureSkipNonce: false,
      // Not every account has an e-mail address, and Entra does not verify one.
      emailClaim: "preferred_username",
    },
  };
  const upstream = {
    id: "eclwatch",
    path: "/",
    // With `.svc`, which a cluster's HTTP proxy settings leave alone.
    uri: places.upstream ?? `https://${BEHIND_PROXY}.${namespace}.svc:${ECLWATCH_POD_PORT}`,
    // ECL Watch's certificate is for its public name. A network policy keeps this connection between the two pods.
    insecureSkipTLSVerify: true,
    // Clients wait for a job in one request.
    timeout: "24h",
  };
  // ECL Watch takes the first name as the owner of jobs, and ignores all after it. A password's session has only a user,
  // and Entra's user is an opaque id.
  const names = ["email", "user"].map((claim) => ({
    claimSource: { claim, basicAuthPassword: { fromEnv: "AZURE_CLIENT_ID" } },
  }));
  return JSON.stringify({
    providers: [provider],
    upstreamConfig: { proxyRawPath: true, upstreams: [upstream] },
    injectRequestHeaders: [
      // The values are joined. ECL Watch decodes up to the first padding, and without any would read past the header's end.
      { name: "Authorization", values: [...names, { secretSource: { value: "====" } }] },
      // Removed, because ECL Watch refuses a header over 4 KB, and a session with a hundred groups is larger.
      { name: "Cookie", values: [] },
      // Removed, or a client could have the name dropped as a header for one hop.
      { name: "Connection", values: [] },
    ],
    server: {
      bindAddress: "-",
      secureBindAddress: places.listen,
      tls: { cert: { fromFile: places.certificate }, key: { fromFile: places.key } },
    },
  });
}

export function proxyArguments({ url }: ProxySpec, places = IN_POD): string[] {
  return [
    `--alpha-config=${places.config}`,
    `--redirect-url=${url}${CALLBACK_PATH}`,
    "--email-domain=*",
    "--skip-provider-button",
    `--htpasswd-file=${places.htpasswd}`,
    `--htpasswd-user-group=${PASSWORD_USERS}`,
    // Programs and ECL Watch's own scripts get 401 here, where a person is sent to sign in.
    "--api-route=(?i)^/(ws|filespray|esp/login)",
    // The ECL IDE sends its password in this path's query.
    "--exclude-logging-path=/esp/login",
    // Signing out may lead on to Entra's own, without which the browser is signed straight in again.
    "--whitelist-domain=login.microsoftonline.com",
    "--cookie-name=__Host-eclwatch",
    "--cookie-samesite=lax",
    `--cookie-expire=${SESSION_HOURS}h`,
    "--cookie-csrf-per-request",
    // Each tab or background request that is sent to sign in takes a cookie, and past the limit the oldest is refused.
    "--cookie-csrf-per-request-limit=50",
    "--session-cookie-minimal",
    "--silence-ping-logging",
  ];
}
