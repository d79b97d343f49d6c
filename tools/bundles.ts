// Bundles each `NAME.stored.ts` into one program with no comments, for a Command to keep in the state.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type Plugin } from "esbuild";

const ROOT = join(__dirname, "..");
export const BUNDLES_FILE = join(ROOT, "components", "scripts", "stored.json");
const SUFFIX = ".stored.ts";

export async function bundleStoredScripts(plugins: Plugin[] = []): Promise<Record<string, string>> {
  const files = readdirSync(join(ROOT, "components"), { recursive: true, encoding: "utf8" });
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: files
      .filter((file) => file.endsWith(SUFFIX))
      .map((file) => ({ in: `components/${file}`, out: basename(file, SUFFIX) })),
    bundle: true,
    platform: "node",
    target: "node20",
    // Functions keep their names, for stack traces.
    minifyWhitespace: true,
    // A linked node_modules would otherwise put its real path into the text.
    preserveSymlinks: true,
    outdir: "unwritten",
    write: false,
    plugins,
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path, ".js"), text]).sort());
}
