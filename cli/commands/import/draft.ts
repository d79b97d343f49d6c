import { isDeepStrictEqual } from "node:util";
import type { Diagnostic } from "../../../components/util/diagnostics";
import type { Variable } from "./tfvars";

/** The config that an import builds. It remembers which variable gave each setting, for the line numbers in errors. */
export class Draft {
  readonly config: Record<string, unknown> = {};
  /** Each has the name of its variable as its key, and that variable's line. */
  readonly diagnostics: (Diagnostic & Pick<Variable, "line">)[] = [];
  private readonly sources = new Map<string, { variable: Variable; value: unknown }>();

  /** @param key A setting's name, or a dotted path inside one. */
  set(key: string, value: unknown, variable: Variable): void {
    const earlier = this.sources.get(key);
    if (earlier !== undefined && !isDeepStrictEqual(earlier.value, value)) {
      this.refuse(variable, `${earlier.variable.name} gives ${key} another value. Keep one of the two.`);
      return;
    }
    this.sources.set(key, { variable, value });
    const path = key.split(".");
    const parent = path.slice(0, -1).reduce((map, part) => (map[part] ??= {}) as Record<string, unknown>, this.config);
    parent[path.at(-1) ?? key] = value;
  }

  note({ name }: Variable, message: string): void {
    this.diagnostics.push({ level: "info", key: name, message });
  }

  refuse({ name, line }: Variable, message: string): void {
    this.diagnostics.push({ key: name, line, message });
  }

  /** The variable that gave a setting, or that gave the setting of which `key` is a part. */
  sourceOf(key: string): Variable | undefined {
    return [...this.sources].find(([set]) => key === set || key.startsWith(`${set}.`))?.[1].variable;
  }
}
