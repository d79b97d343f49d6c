import { type Diagnostic, formatDiagnostic } from "../../../components/util/diagnostics";
import { explain } from "../../shared/failure";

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

/** Thrown when a check does not apply, or its prerequisite has failed. */
export class Skip extends Error {}

export type Check = () => readonly Finding[] | Promise<readonly Finding[]>;

/** Whatever goes wrong in one check hides no other. */
export async function findingsOf(check: Check): Promise<readonly Finding[]> {
  try {
    return await check();
  } catch (error) {
    return [error instanceof Skip ? skipped(error.message) : failed(explain(error))];
  }
}

export function findingOf(diagnostic: Diagnostic): Finding {
  const report = diagnostic.level === undefined ? failed : { warning, info: ok }[diagnostic.level];
  return report(formatDiagnostic(diagnostic));
}
