// Tidies the restored Dali and asks what it holds, with daliadmin. A Dali with a bad store starts healthy and empty.
import { runInImage } from "../../../components/scripts/hpcc-pods.cjs";
import { clusterCaller } from "../../clients/kubernetes/api";
import type { Site } from "../../clients/kubernetes/site";
import { Failure } from "../../shared/failure";
import { PAUSE_COMMENT } from "../../clients/eclwatch/queues";
import type { Manifest } from "./catalogue";

export const COUNTED = ["workunits", "files", "queries"] as const;
export type Counts = Pick<Manifest, (typeof COUNTED)[number]>;

const PATHS = ["/WorkUnits/*", "/Files//File", "/Files//SuperFile", "/QuerySets/QuerySet/Query"];
/** The backup of an upgrade is taken while the queues are paused. */
const PAUSED = `/JobQueues/Queue[@state="paused"][@stateDetails="*${PAUSE_COMMENT}*"]`;

// With no /Sessions, daliadmin has nothing to delete, and the count is 0 all the same.
export const PREPARE_SCRIPT = `count() { daliadmin server="$DALI" count "$1" 2>&1 | sed -n 's/^Count of .* is: //p'; }
for _ in $(seq "$(count '${PAUSED}')"); do daliadmin server="$DALI" set '${PAUSED}[1]/@state' active > /dev/null 2>&1; done
daliadmin server="$DALI" delete /Sessions nobackup > /dev/null 2>&1
case "$(count /Sessions)" in [1-9]*) echo "Dali did not delete the browser sessions."; exit 1;; esac
echo counts ${PATHS.map((path) => `$(count '${path}')`).join(" ")}`;

/**
 * Resumes the queues that an upgrade had paused, and ends the backup's browser sessions, whose logins may be gone.
 * No ESP may run meanwhile: each makes its place under /Sessions when it starts.
 */
export async function prepareRestoredDali({ kubeconfig, namespace }: Site, signal: AbortSignal): Promise<Counts> {
  const output = (await runInImage(clusterCaller(kubeconfig, signal), namespace, PREPARE_SCRIPT)) ?? "";
  const [, workunits, files, superfiles, queries] = /^counts (\d+) (\d+) (\d+) (\d+)$/m.exec(output) ?? [];
  if (queries === undefined) throw new Failure(`Dali did not say what it holds. ${output}`.trim());
  return { workunits: Number(workunits), files: Number(files) + Number(superfiles), queries: Number(queries) };
}
