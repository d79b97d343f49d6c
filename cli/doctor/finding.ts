import { whereReadable } from "../../components/model/settings/read";
import { explain } from "../failure";

export interface Finding {
  readonly status: "ok" | "warning" | "failed" | "skipped";
  readonly message: string;
}

export const ok = (message: string): Finding => ({ status: "ok", message });
export const warning = (message: string): Finding => ({ status: "warning", message });
export const failed = (message: string): Finding => ({ status: "failed", message });
export const skipped = (message: string): Finding => ({ status: "skipped", message });

/** The problems, or one line of good news if there are none. */
export function orOk(problems: readonly Finding[], message: string): readonly Finding[] {
  return problems.length > 0 ? problems : [ok(message)];
}

/** Ends a check that has nothing to look at, or whose ground another check reports as failed. */
export class Skip extends Error {}

export type Check = () => readonly Finding[] | Promise<readonly Finding[]>;

/** Whatever goes wrong in one check hides no other. */
export async function findingsOf(check: Check): Promise<readonly Finding[]> {
  try {
    return await check();
  } catch (error) {
    if (error instanceof Skip) return [skipped(error.message)];
    try {
      whereReadable(() => {
        throw error;
      });
      return [skipped("It needs a setting that has a fault.")];
    } catch {
      return [failed(explain(error))];
    }
  }
}
