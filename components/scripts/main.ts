// What every script of a Command starts with. shared/script.ts makes the Commands.
import { execFileSync } from "node:child_process";

type Work = (env: NodeJS.ProcessEnv) => Promise<void> | void;

/** Runs a script. An expected failure prints only its message, and a bug prints its stack too. */
export function main(work: Work): void {
  Promise.resolve(process.env)
    .then(work)
    .catch((error: unknown) => {
      console.error(error instanceof Error && error.name === "Error" ? error.message : error);
      process.exit(1);
    });
}

/**
 * Runs a delete step whose failure the user must hear of. Pulumi keeps nothing that a successful Command prints, so the
 * step fails, and the message says how to go on without it.
 *
 * @param goal What the step does, to follow "Could not".
 */
export async function cleanUp(goal: string, env: NodeJS.ProcessEnv, work: Work): Promise<void> {
  if (env.HPCC_AKS_SKIP_CLEANUP === "true") return;
  try {
    await work(env);
  } catch (error) {
    if (error instanceof Error)
      error.message = `Could not ${goal}: ${error.message.trim()}\nRun this again once that is fixed. To go on without this step, set the variable HPCC_AKS_SKIP_CLEANUP to true.`;
    throw error;
  }
}

/** Runs `az` with fixed words, followed by options whose values are in the named environment variables. Gives its JSON. */
export function az(
  words: readonly string[],
  options: Readonly<Record<string, string>>,
  env: NodeJS.ProcessEnv,
): string {
  // On Windows az is a batch file, which only cmd can start; cmd then takes the values from the environment itself.
  const shell = process.platform === "win32";
  const values = Object.entries(options).flatMap(([option, variable]) => [
    option,
    shell ? `"%${variable}%"` : String(env[variable]),
  ]);
  const how = { env, shell, stdio: "pipe", encoding: "utf8", maxBuffer: Infinity } as const;
  return execFileSync("az", [...words, ...values, "--output", "json"], how);
}
