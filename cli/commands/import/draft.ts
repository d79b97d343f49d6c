import { isDeepStrictEqual } from "node:util";
import type { Variable } from "./tfvars";

/** The config while it is put together, which remembers the variable behind each setting. */
export class Draft {
  readonly config: Record<string, unknown> = {};
  readonly notes: string[] = [];
  /** What makes the file wrong. */
  readonly problems: { variable: Variable; message: string }[] = [];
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

  note({ name }: Variable, text: string): void {
    this.notes.push(`${name}: ${text}`);
  }

  refuse(variable: Variable, message: string): void {
    this.problems.push({ variable, message });
  }

  /** The variable that gave a setting, or the setting that holds this part. */
  sourceOf(key: string): Variable | undefined {
    return [...this.sources].find(([set]) => key === set || key.startsWith(`${set}.`))?.[1].variable;
  }
}
