// Runs other programs, with argument arrays. execa, unlike Node, can start `az.cmd` on Windows.
import execa from "execa";
import { createInterface } from "node:readline";
import { EXIT, Failure } from "./failure";

const HOW_TO_INSTALL: Readonly<Record<string, string>> = {
  pulumi: "Install it from https://www.pulumi.com/docs/install/.",
  az: "Install it from https://learn.microsoft.com/cli/azure/install-azure-cli.",
  kubelogin: "Install it with `az aks install-cli`.",
  kubectl: "Install it with `az aks install-cli`.",
};
const TOOL_TIMEOUT_SECONDS = 120;

export interface ToolOptions {
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string;
}

function failureOf(tool: string, result: execa.ExecaReturnValue, problem: string): Failure {
  const isMissing = (result as { code?: unknown }).code === "ENOENT";
  const missing = `is not on the PATH. ${HOW_TO_INSTALL[tool] ?? "Install it."}`;
  return new Failure(`${tool} ${isMissing ? missing : problem}`, EXIT.unavailable);
}

/** The program's standard output. A failure quotes its standard error, and never its arguments. */
export async function runTool(tool: string, args: readonly string[], options: ToolOptions = {}): Promise<string> {
  const running = execa(tool, args, {
    ...options,
    stdin: options.input === undefined ? "ignore" : "pipe",
    reject: false,
  });
  // The `timeout` option's own timer outlives a program that never started, and would keep this one from exiting.
  const timer = setTimeout(() => {
    running.cancel();
  }, TOOL_TIMEOUT_SECONDS * 1000);
  const result = await running;
  clearTimeout(timer);
  if (!result.failed) return result.stdout;
  const problem = result.isCanceled
    ? `did not finish in ${TOOL_TIMEOUT_SECONDS} seconds.`
    : `failed: ${result.stderr.trim().replace(/^error: /i, "") || "it gave no reason."}`;
  throw failureOf(tool, result, problem);
}

/** Passes on each line that the program prints, for as long as it runs. */
export async function followTool(
  tool: string,
  args: readonly string[],
  { signal, ...options }: ToolOptions & { readonly signal?: AbortSignal },
  onLine: (line: string) => void,
): Promise<void> {
  const running = execa(tool, args, { ...options, stdin: "ignore", all: true, buffer: false, reject: false });
  const cancel = (): void => {
    running.cancel();
  };
  signal?.addEventListener("abort", cancel);
  if (running.all) for await (const line of createInterface({ input: running.all })) onLine(line);
  const result = await running;
  signal?.removeEventListener("abort", cancel);
  if (result.failed) throw failureOf(tool, result, "failed; see its output above.");
}

export async function runToolForJson(tool: string, args: readonly string[], options?: ToolOptions): Promise<unknown> {
  const output = await runTool(tool, args, options);
  try {
    return JSON.parse(output);
  } catch {
    // The parser's own message would quote the output, which may hold a secret.
    throw new Failure(`${tool} printed something other than JSON.`, EXIT.unavailable);
  }
}
