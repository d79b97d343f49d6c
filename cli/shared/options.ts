export interface StackOptions {
  readonly stack?: string;
  readonly cwd: string;
}

export interface OnlineOptions extends StackOptions {
  /** In seconds. */
  readonly timeout: number;
}

export function deadlineOf({ timeout }: OnlineOptions): AbortSignal {
  return AbortSignal.timeout(timeout * 1000);
}

/** A signal that is aborted when `signal` is, or after `seconds`. */
export function withTimeout(signal: AbortSignal, seconds: number): AbortSignal {
  const timeout = AbortSignal.timeout(seconds * 1000);
  // Node 20 garbage-collects a timeout signal that has no listener, and it then never fires.
  timeout.addEventListener("abort", () => undefined);
  return AbortSignal.any([signal, timeout]);
}
