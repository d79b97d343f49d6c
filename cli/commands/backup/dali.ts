// Asks a restored Dali what it holds. That is the only check, since a Dali with a damaged store starts healthy and empty.
import { join } from "node:path";
import { podScript } from "../../../components/scripts/files";
import { runInImage } from "../../../components/scripts/hpcc-pods";
import type { KubernetesClient } from "../../clients/kubernetes/client";
import { Failure } from "../../shared/failure";
import type { Manifest } from "./catalogue";

export const COUNTED = ["workunits", "files", "queries"] as const;
export type DaliCounts = Pick<Manifest, (typeof COUNTED)[number]>;

export interface RestoredDali {
  readonly counts: DaliCounts;
  /** The first of the workunits that were held. */
  readonly held: string[];
}

/** Call it while no ESP runs. The script deletes /Sessions, where an ESP makes its entry only when it starts. */
export async function prepareRestoredDali(
  { call }: KubernetesClient,
  namespace: string,
  holdJobs: boolean,
): Promise<RestoredDali> {
  // Git on Windows may check the file out with CRLF, which bash would not read.
  const script = podScript(join(__dirname, "prepare-dali.sh"), { HOLD_JOBS: String(holdJobs) });
  const output = (await runInImage(call, namespace, script)) ?? "";
  const [, workunits, files, superfiles, queries] = /^counts (\d+) (\d+) (\d+) (\d+)$/m.exec(output) ?? [];
  if (queries === undefined) throw new Failure(`Dali did not say what it holds. ${output}`.trim());
  return {
    counts: { workunits: Number(workunits), files: Number(files) + Number(superfiles), queries: Number(queries) },
    held: output.match(/(?<=^held )\S+/gm) ?? [],
  };
}
