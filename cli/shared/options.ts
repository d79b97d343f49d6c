// The options that several commands take, and the signals that end their work: a timeout, and Ctrl-C.
import { Failure } from "./failure";

export interface StackOptions {
  readonly stack?: string;
  readonly cwd: string;
}

export interface OnlineOptions extends StackOptions {
  /** In seconds. */
  readonly timeout: number;
}

function timeoutSignal(seconds: number): AbortSignal {
  const signal = AbortSignal.timeout(seconds * 1000);
  // Without a listener, Node 20 may garbage-collect it inside `AbortSignal.any`, and it then never fires.
  signal.addEventListener("abort", () => undefined);
  return signal;
}

export const deadlineOf = ({ timeout }: OnlineOptions): AbortSignal => timeoutSignal(timeout);

/** A signal that is aborted when `signal` is, or after `seconds`. */
export function withTimeout(signal: AbortSignal, seconds: number): AbortSignal {
  return AbortSignal.any([signal, timeoutSignal(seconds)]);
}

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
