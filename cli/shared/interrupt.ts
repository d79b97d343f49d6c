import { Failure } from "./failure";

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Aborts the signal of `work` at Ctrl-C or at the deadline, so that it can clean up. A second Ctrl-C ends the process. */
export async function untilInterrupted<T>(
  work: (signal: AbortSignal) => Promise<T>,
  deadline?: AbortSignal,
): Promise<T> {
  const ending = new AbortController();
  const interruption = new Failure("It was interrupted.");
  const end = (): void => {
    for (const signal of INTERRUPTS) process.off(signal, end);
    ending.abort(deadline?.reason ?? interruption);
  };
  for (const signal of INTERRUPTS) process.on(signal, end);
  deadline?.addEventListener("abort", end);
  try {
    deadline?.throwIfAborted();
    return await work(ending.signal);
  } finally {
    end();
  }
}
