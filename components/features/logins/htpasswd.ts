import { errorsIn, type Fault } from "../../util/diagnostics";
import { type Outcome, type ReadText, tryRead } from "../../util/local-inputs";
import type { LoginSettings } from "./settings";

/** Half of what a Kubernetes Secret holds: about 7,000 users. */
export const HTPASSWD_MAX_BYTES = 512 * 1024;

/** The forms that HPCC can verify: bcrypt, Apache MD5, SHA-512 crypt and SHA-1. */
const HASHES = [
  /^\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}$/,
  /^\$apr1\$[^$]{1,8}\$[./A-Za-z0-9]{22}$/,
  /^\$6\$(rounds=\d+\$)?[^$]{1,16}\$[./A-Za-z0-9]{86}$/,
  /^\{SHA\}[+/A-Za-z0-9]{27}=$/,
];

export interface Htpasswd {
  readonly users: readonly string[];
  /** One `user:hash` to a line and nothing else, because HPCC rejects the whole file for any other line. */
  readonly text: string;
  /** These name lines by number and never quote them, since a bad line may hold a password. */
  readonly problems: readonly string[];
}

/** Says what else is wrong with a line that HPCC would take. */
type LineCheck = (user: string, hash: string) => string | undefined;

export function readHtpasswd(source: string, otherProblem?: LineCheck): Htpasswd {
  if (Buffer.byteLength(source) > HTPASSWD_MAX_BYTES) {
    return { users: [], text: "", problems: [`It is larger than the limit of ${HTPASSWD_MAX_BYTES / 1024} KiB.`] };
  }
  const users = new Map<string, string>();
  const badLines = new Map<string, number[]>();
  source.split(/\r\n?|\n/).forEach((untrimmed, index) => {
    const line = untrimmed.trim();
    if (line === "" || line.startsWith("#")) return;
    const [user = "", hash] = line.split(":").map((part) => part.trim());
    const problem = lineProblem(user, hash, users) ?? otherProblem?.(user, hash ?? "");
    if (problem === undefined) users.set(user, `${user}:${hash ?? ""}\n`);
    else if (badLines.has(problem)) badLines.get(problem)?.push(index + 1);
    else badLines.set(problem, [index + 1]);
  });
  const problems = [...badLines].map(([problem, lines]) => `${nameLines(lines)}: ${problem}`);
  if (users.size === 0 && problems.length === 0) problems.push("It names no user. Add one with `htpasswd -B`.");
  return { users: [...users.keys()], text: [...users.values()].join(""), problems };
}

function lineProblem(user: string, hash: string | undefined, users: ReadonlyMap<string, string>): string | undefined {
  if (hash === undefined) return "no colon. Write each line as user:hash, as `htpasswd -B` does.";
  if (user === "") return "no user name before the colon.";
  if (/[\p{Cc}\uFFFD]/u.test(user)) return "the user name is not UTF-8 text. Save the file as UTF-8.";
  if (user.includes("\\"))
    return "the user name has a backslash, and HPCC never lets such a name log in. Leave out the domain.";
  if (!HASHES.some((form) => form.test(hash))) {
    return "the password is plain text, or a hash that HPCC cannot verify. Hash it with `htpasswd -B`.";
  }
  return users.has(user) ? "the user is already named on an earlier line. Keep one of the two." : undefined;
}

function nameLines(lines: readonly number[]): string {
  const more = lines.length > 5 ? ` and ${lines.length - 5} more` : "";
  return `${lines.length === 1 ? "Line" : "Lines"} ${lines.slice(0, 5).join(", ")}${more}`;
}

/** ECL Watch's logins, cleaned, unless its one user is generated. */
export function loadHtpasswd(
  { authn_htpasswd: inline, authn_htpasswd_filename: path }: LoginSettings,
  readText: ReadText,
  otherProblem?: LineCheck,
): Outcome<string> {
  const about = path === undefined ? { key: "authn_htpasswd" } : { key: "authn_htpasswd_filename", value: path };
  const source =
    path === undefined ? { value: inline, faults: [] } : tryRead(() => readText(path, HTPASSWD_MAX_BYTES), about);
  if (source.value === undefined) return source;
  const { text, problems } = readHtpasswd(source.value, otherProblem);
  return { value: text, faults: problems.map((message) => ({ ...about, message })) };
}

export function queryLoginFaults(settings: LoginSettings, readText: ReadText): Fault[] {
  if (settings.query_htpasswd === undefined) return [];
  const htpasswd = loadHtpasswd(settings, readText).value;
  const taken = new Set(htpasswd === undefined ? [settings.admin_username] : readHtpasswd(htpasswd).users);
  const { problems } = readHtpasswd(settings.query_htpasswd, (user) =>
    taken.has(user) ? "ECL Watch has a user of this name, who can run queries already. Choose another." : undefined,
  );
  return errorsIn("query_htpasswd", ...problems);
}
