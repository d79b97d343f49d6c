// The settings that `pulumi up` would deploy: the stack's config, unless the program gives its own to `deploy` in code.
// Only running the program can tell what those are.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { handedSettings, SETTINGS_FILE } from "../../components/machine/handed-settings";
import { messageOf, parseJson, unlessThrown } from "../../components/util/values";
import { EXIT, Failure } from "../shared/failure";
import type { StackOptions } from "../shared/options";
import { withProgress } from "../shared/report";
import { holdsSettings, type StackConfig } from "./config";
import { isFile, type Project, readStackFile } from "./project";
import { chooseStackFile, previewQuietly, selectedStack, type Stack } from "./pulumi";

/** Undefined also if the file is broken, which Pulumi reports. */
function mainIn(manifest: string): string | undefined {
  const document = unlessThrown(() => parseJson(readFileSync(manifest, "utf8").trim()));
  return z.object({ main: z.string() }).safeParse(document).data?.main;
}

/** The file that Pulumi runs: Pulumi.yaml's `main`, else package.json's, else the index. */
export function entryOf({ folder, main }: Project): string | undefined {
  const start = resolve(folder, main ?? ".");
  if (isFile(start)) return start;
  const named = mainIn(join(start, "package.json"));
  const files = [named, "index.js", "index.ts"].flatMap((name) => (name === undefined ? [] : resolve(start, name)));
  // A `main` that is not there yet may be built before Pulumi runs it.
  return files.find(isFile) ?? (main === undefined && named === undefined ? undefined : start);
}

const IMPORTS_DEPLOY = /^import \{[^}]*\bdeploy\b[^}]*\} from ["'](\.\/components(\/deploy)?|pulumi-hpcc-aks)["']/m;

/** False where there is no program, or it plainly calls our `deploy` with no argument. Any doubt is a reason to ask it. */
export function mayGiveSettings(project: Project): boolean {
  const entry = entryOf(project);
  if (entry === undefined) return false;
  const code = isFile(entry) ? readFileSync(entry, "utf8").replace(/^\s*\/\/.*|^\uFEFF/gm, "") : "";
  const uses: string[] = code.replace(IMPORTS_DEPLOY, "").match(/\bdeploy\b(\s*\(\s*\))?/g) ?? [];
  return !IMPORTS_DEPLOY.test(code) || uses.length === 0 || uses.includes("deploy");
}

const NO_DEPLOY = "it does not call `deploy`, or calls that of an older pulumi-hpcc-aks.";

/**
 * Undefined if `deploy` reads the stack's config.
 *
 * @throws Failure if the program does not get as far as its settings.
 */
export async function askProgram(stack: Stack, signal?: AbortSignal): Promise<StackConfig | undefined> {
  const scratch = mkdtempSync(join(tmpdir(), "hpcc-aks-"));
  const file = join(scratch, "settings.json");
  try {
    // The preview fails when all goes well, since `deploy` ends it.
    const failure = await withProgress("Asking the program for its settings, with `pulumi preview`", () =>
      previewQuietly(stack, { [SETTINGS_FILE]: file }, signal).catch((error: unknown) => error),
    );
    if (!isFile(file)) {
      const why = failure === undefined ? NO_DEPLOY : messageOf(failure);
      throw new Failure(`The program did not give its settings: ${why}`, failure ? EXIT.unavailable : EXIT.faulty);
    }
    const handed = handedSettings.parse(JSON.parse(readFileSync(file, "utf8")));
    if (handed === null) return undefined;
    const { values, secrets, fromOutputs, folder } = handed;
    return { values, secrets, encrypted: secrets, inCode: { fromOutputs, folder } };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A program that cannot be asked may still pass its config on, so that config serves, with a warning. */
export async function settingsOf(
  stack: Stack,
  readConfig: () => Promise<StackConfig>,
  signal?: AbortSignal,
): Promise<StackConfig> {
  let given: StackConfig | undefined;
  try {
    given = mayGiveSettings(stack.project) ? await askProgram(stack, signal) : undefined;
  } catch (error) {
    const config = await readConfig().catch(() => undefined);
    if (config === undefined || !holdsSettings(config)) throw error;
    const caveat = `This is from the stack's config alone, and is wrong if the program gives \`deploy\` other settings. ${messageOf(error)}`;
    return { ...config, caveat };
  }
  return given ?? readConfig();
}

/** The settings with nothing decrypted. Unless the program must be asked, this needs no backend or login. */
export async function visibleSettings(
  project: Project,
  options: StackOptions,
): Promise<{ stack: string; config: StackConfig }> {
  // A stack whose settings are in code need not have a file.
  const named = mayGiveSettings(project)
    ? (options.stack ?? (await selectedStack(project).catch(() => undefined)))
    : undefined;
  const name = named ?? (await chooseStackFile(project, options));
  const fromFile = async (): Promise<StackConfig> =>
    readStackFile(project, await chooseStackFile(project, { ...options, stack: name }));
  return { stack: name.replace(/.*\//, ""), config: await settingsOf({ project, name }, fromFile) };
}
