import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { ReadText } from "../util/local-inputs";

/** Reads the files that settings name, with relative paths starting at `folder`. */
export function textReader(folder: string): ReadText {
  return (path, maxBytes) => {
    const file = resolve(folder, path);
    const stats = existsSync(file) ? statSync(file) : undefined;
    if (stats?.isFile() !== true) throw new Error(`There is no file at ${file}. Check the path.`);
    if (stats.size > maxBytes) throw new Error(`It is larger than the limit of ${maxBytes / 1024} KiB.`);
    const bytes = readFileSync(file);
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      throw new Error("It is not UTF-8 text. Save it as UTF-8; Windows PowerShell's `>` writes UTF-16.");
    }
  };
}
