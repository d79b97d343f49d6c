import { Failure } from "./failure";

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** An interrupt ends the work as the deadline does, so that it can clean up. A second one ends this process. */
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
