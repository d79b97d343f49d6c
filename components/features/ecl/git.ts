// How the compiler fetches from git. HPCC's own `gitUsername` would offer the token to any host that ECL names, so git
// is given a credential store instead, in which each line is for one host.
import { listAt, type Values } from "../../chart/reading";
import { isMap } from "../../util/values";

export const DEFAULT_GIT_HOSTS = ["github.com"];
/** The Secret's name among the chart's `secrets.git`, and its one key. */
export const GIT_MOUNT = "login";
export const GIT_STORE = "credentials";

const STORE_VARIABLES = {
  GIT_CONFIG_COUNT: "1",
  GIT_CONFIG_KEY_0: "credential.helper",
  GIT_CONFIG_VALUE_0: `store --file=/opt/HPCCSystems/secrets/git/${GIT_MOUNT}/${GIT_STORE}`,
  // Git would otherwise wait for someone to type a login for any other host.
  GIT_TERMINAL_PROMPT: "0",
};

/** A compiler that has a clone and cannot fetch, as when its token has expired, would only warn and compile the old code. */
const FETCH_MUST_WORK = { name: "eclcc-w2407", value: "error" };

/** The text of the store: https://git-scm.com/docs/git-credential-store#_storage_format */
export function gitCredentials(username: string, token: string, hosts: readonly string[]): string {
  const login = [username, token].map(encodeURIComponent).join(":");
  return hosts
    .map((host) => `${(host.includes("://") ? host : `https://${host}`).replace("://", `://${login}@`)}\n`)
    .join("");
}

/** Adds to every compile server, the user's own too. An option or a variable that the user has named stays theirs. */
export function withGitRules(values: Values, hasLogin: boolean): Values {
  if (!Array.isArray(values.eclccserver)) return values;
  const adding = (server: Values, key: string, ours: readonly { name: string }[]): Values => {
    const theirs = listAt(server, key);
    const missing = ours.filter(({ name }) => !theirs.some((entry) => isMap(entry) && entry.name === name));
    return missing.length === 0 ? server : { ...server, [key]: [...theirs, ...missing] };
  };
  const env = hasLogin ? Object.entries(STORE_VARIABLES).map(([name, value]) => ({ name, value })) : [];
  const complete = (server: unknown): unknown =>
    isMap(server) ? adding(adding(server, "options", [FETCH_MUST_WORK]), "env", env) : server;
  return { ...values, eclccserver: values.eclccserver.map(complete) };
}
