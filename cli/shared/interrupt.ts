import { Failure } from "./failure";

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** At Ctrl-C, aborts the signal of `work`, so that it can clean up. A second Ctrl-C ends the process. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const ending = new AbortController();
  const end = (): void => {
    for (const signal of INTERRUPTS) process.off(signal, end);
    ending.abort(new Failure("It was interrupted."));
  };
  for (const signal of INTERRUPTS) process.on(signal, end);
  return work(ending.signal).finally(end);
}
