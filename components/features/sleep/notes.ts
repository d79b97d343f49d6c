// The ConfigMap in which the watcher, the command and `pulumi up` tell one another what they are doing. Each writes its
// own keys first, and reads the others' from the answer to that write. So of two that cross, one always sees the other.
import { ApiError, type Call, findObject } from "../../scripts/objects";

export const NOTES = "hpcc-aks-sleep";
/** The watcher offers this to Prometheus. It is 1 while the notes hold a failure. */
export const STOP_FAILED_METRIC = "hpcc_aks_stop_failed";
export const MINUTE_MS = 60_000;
/** An update that takes longer keeps the cluster awake by what it changes in Azure and in HPCC. */
export const UPDATE_HOLD_MS = 60 * MINUTE_MS;

/** All but `verdict` and `failure` are times. */
export interface Notes {
  /** The watcher stops nothing before this. A change of it also calls off a stop that has begun. */
  readonly hold?: string;
  /** It stays until HPCC has been started again. Whoever starts HPCC changes it first, which ends the stop. */
  readonly stop_began?: string;
  /** Whoever is stopping HPCC keeps this ahead of the clock. Once it has passed, anyone may start HPCC again. */
  readonly stop_lease?: string;
  readonly awake_since?: string;
  /** The watcher's last look, and why it then left the cluster running. */
  readonly checked?: string;
  readonly verdict?: string;
  /** Why the last stop went wrong. */
  readonly failure?: string;
}

const pathIn = (namespace: string): string => `/api/v1/namespaces/${namespace}/configmaps`;

export const timeIn = (ms: number): string => new Date(Date.now() + ms).toISOString();
export const isAhead = (time: string | undefined): boolean => Date.parse(time ?? "") > Date.now();
export const inMinutes = (time: string): string => `${time.slice(0, "2026-01-01T00:00".length).replace("T", " ")} UTC`;

export async function readNotes(call: Call, namespace: string): Promise<Notes> {
  return (await findObject<{ data?: Notes }>(call, `${pathIn(namespace)}/${NOTES}`))?.data ?? {};
}

/** Sets these keys, removes those that are null, and gives all the notes. */
export async function writeNotes(
  call: Call,
  namespace: string,
  data: { readonly [Key in keyof Notes]: string | null },
): Promise<Notes> {
  const patch = (): Promise<unknown> => call("PATCH", `${pathIn(namespace)}/${NOTES}`, { data });
  const written = await patch().catch(async (error: unknown) => {
    if (!(error instanceof ApiError) || error.status !== 404) throw error;
    // If someone else has made it meanwhile, the patch works all the same.
    await call("POST", pathIn(namespace), { metadata: { name: NOTES } }).catch(() => undefined);
    return patch();
  });
  return (written as { data?: Notes }).data ?? {};
}

/** Keeps the cluster awake for at least so long, and calls off a stop that has not reached Azure yet. */
export async function holdAtLeast(call: Call, namespace: string, ms: number): Promise<Notes> {
  const { hold = "" } = await readNotes(call, namespace);
  return writeNotes(call, namespace, { hold: hold > timeIn(ms) ? hold : timeIn(ms) });
}
