// The kinds of Azure resource that take no tags, from the type declarations of the installed SDK.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SDK = dirname(require.resolve("@pulumi/azure-native/package.json"));
const RESOURCE_CLASS = /^export declare class (\w+) extends pulumi\.CustomResource/m;
/** Matches among a resource's arguments. A few kinds have a list called `tags`, which is something else. */
const MAP_OF_TAGS = /^ +tags\??: (?!.*\[\])/m;

function untaggedIn(module: string): string[] {
  return readdirSync(join(SDK, module))
    .filter((file) => file.endsWith(".d.ts"))
    .map((file) => readFileSync(join(SDK, module, file), "utf8"))
    .flatMap((text) => (MAP_OF_TAGS.test(text) ? [] : (RESOURCE_CLASS.exec(text)?.[1] ?? [])))
    .sort();
}

export function untaggedKindsInSdk(): Record<string, string[]> {
  const modules = readdirSync(SDK, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const lists = modules.map(({ name }): [string, string[]] => [name, untaggedIn(name)]);
  return Object.fromEntries(lists.filter(([, kinds]) => kinds.length > 0));
}
