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
