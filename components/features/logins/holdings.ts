// Who can log in with a password. An edit may take a login away, and the run then says whose.
import { z } from "zod";
import { LOGIN_FILE, QUERY_LOGIN_FILE } from "../../chart/secret-names";
import type { Holding } from "../../guard/holding";
import type { Update } from "../../shared/feature";
import { deployedRelease } from "../../state/deployed-release";
import type { StackState } from "../../state/stack-state";
import { loadHtpasswd, readHtpasswd } from "./htpasswd";
import type { LoginSettings } from "./settings";

const MOST_NAMES = 20;
const files = z.record(z.string(), z.string()).optional();

/** The lines of ECL Watch's file, and those that only the query service has. They are secret, so reading them decrypts the state. */
function deployedLines(state: StackState): Record<"eclwatch" | "queries", string[]> {
  const [secret] = state.find("HpccRelease/Secret", "hpcc-login", z.object({ stringData: files, data: files }));
  const linesOf = (file: string): string[] =>
    (secret?.stringData?.[file] ?? atob(secret?.data?.[file] ?? "")).split("\n").filter(Boolean);
  const eclwatch = new Set(linesOf(LOGIN_FILE));
  return { eclwatch: [...eclwatch], queries: linesOf(QUERY_LOGIN_FILE).filter((line) => !eclwatch.has(line)) };
}

function named(users: readonly string[]): string {
  const more = users.length > MOST_NAMES ? ` and ${users.length - MOST_NAMES} more` : "";
  return `${users.slice(0, MOST_NAMES).join(", ")}${more}`;
}

/** @param before Lines of an htpasswd file. */
function fileHoldings(setting: string, service: string, before: readonly string[], after = ""): Holding[] {
  const { users, text } = readHtpasswd(after);
  const [lines, staying] = [new Set(text.split("\n")), new Set(users)];
  const touched = before.filter((line) => !lines.has(line)).map((line) => line.replace(/:.*/, ""));
  const removed = touched.filter((user) => !staying.has(user));
  const changed = touched.filter((user) => staying.has(user));
  const holding = (names: readonly string[], does: string): Holding => ({
    restsOn: { [setting]: names.length === 0 },
    loss: { harm: "notice", what: `${does} ${named(names)} at ${service}, and signs everyone out` },
  });
  return [holding(removed, "removes the login of"), holding(changed, "changes the password of")];
}

function generatedHoldings(settings: LoginSettings, { state, login }: Update): Holding[] {
  const shape = z.object({ keepers: z.object({ credentialsVersion: z.string() }) });
  return state.find("HpccRelease/RandomPassword", "hpcc-password", shape).map(({ keepers }) => {
    const [stack] = state.find("pulumi:Stack", ".*", z.object({ admin_username: z.string() }));
    const username = stack?.admin_username ?? settings.admin_username;
    const restsOn = {
      "the new kind of login": login.kind === "generated",
      admin_username: [username, settings.admin_username],
      credentials_version: [keepers.credentialsVersion, settings.credentials_version],
    } as const;
    return { restsOn, loss: { harm: "notice", what: "ends the generated login, and signs everyone out" } };
  });
}

export function loginHoldings(settings: LoginSettings, update: Update): Holding[] {
  const { state, readText } = update;
  const release = deployedRelease(state);
  if (release === undefined || !settings.components.includes("hpcc")) return [];
  const generated = generatedHoldings(settings, update);
  const hasQueryLogins = JSON.stringify(release.values.esp).includes(`/${LOGIN_FILE}/${QUERY_LOGIN_FILE}"`);
  if (generated.length > 0 && !hasQueryLogins) return generated;
  const { eclwatch, queries } = deployedLines(state);
  const setting = settings.authn_htpasswd_filename === undefined ? "authn_htpasswd" : "authn_htpasswd_filename";
  return [
    ...(generated.length > 0
      ? generated
      : fileHoldings(setting, "ECL Watch", eclwatch, loadHtpasswd(settings, readText).value)),
    ...fileHoldings("query_htpasswd", "the query service", queries, settings.query_htpasswd),
  ];
}
