// Every wait for something outside this process goes through these two functions.
import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 5000;

/** Each pause is half as long again as the one before it. */
function pause(attempt: number, signal: AbortSignal | undefined): Promise<void> {
  return sleep(Math.min(FIRST_PAUSE_MS * 1.5 ** attempt, LONGEST_PAUSE_MS), undefined, { signal });
}

/**
 * Calls `isDone` until it gives true, and says whether that happened within `seconds`, which may be `Infinity`.
 * Rejects if `isDone` does, or if `signal` is aborted during a pause.
 */
export async function pollUntil(
  seconds: number,
  isDone: () => Promise<boolean>,
  signal?: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + seconds * 1000;
  for (let attempt = 0; !(await isDone()); attempt++) {
    if (Date.now() > deadline) return false;
    await pause(attempt, signal);
  }
  return true;
}

export interface RetryOptions {
  /** Whether another attempt may succeed after this error. `attempt` is 1 for the first one. */
  readonly isTransient: (error: unknown, attempt: number) => boolean;
  /** The most attempts to make. There is no limit unless this is set. */
  readonly attempts?: number;
  /** Ends the attempts. The last transient error is then thrown, because it says more than the abort does. */
  readonly signal?: AbortSignal;
}

/** Repeats a request while its error is transient. Use it only for requests that may safely be made twice. */
export async function retry<T>(request: () => Promise<T>, options: RetryOptions): Promise<T> {
  const { isTransient, attempts = Infinity, signal } = options;
  let lastError: unknown;
  for (let attempt = 1; ; attempt++) {
    try {
      if (attempt > 1) await pause(attempt - 2, signal);
      return await request();
    } catch (error) {
      if (signal?.aborted) throw lastError ?? error;
      if (attempt >= attempts || !isTransient(error, attempt)) throw error;
      lastError = error;
    }
  }
}
