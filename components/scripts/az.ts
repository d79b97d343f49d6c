import { execFileSync } from "node:child_process";

/** Runs `az` with fixed words, followed by options whose values are in the named environment variables. */
export function az(words: readonly string[], options: Readonly<Record<string, string>>, env: NodeJS.ProcessEnv): void {
  // On Windows az is a batch file, which only cmd can start; cmd then takes the values from the environment itself.
  const shell = process.platform === "win32";
  const values = Object.entries(options).flatMap(([option, variable]) => [
    option,
    shell ? `"%${variable}%"` : String(env[variable]),
  ]);
  execFileSync("az", [...words, ...values, "--output", "none"], { env, shell, stdio: "pipe" });
}
