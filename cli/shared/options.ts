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
