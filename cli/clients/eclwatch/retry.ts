import { setTimeout as sleep } from "node:timers/promises";
import { EXIT, Failure } from "../../shared/failure";
import { progress } from "../../shared/report";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/** No answer came from ECL Watch itself. The request may or may not have reached it. */
export class Outage extends Failure {
  constructor(
    message: string,
    override readonly cause?: unknown,
  ) {
    super(message, EXIT.unavailable);
  }
}

export function pauseBefore(attempt: number, signal: AbortSignal): Promise<void> {
  return sleep(Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_PAUSE_MS), undefined, { signal });
}

/**
 * Repeats a request through an outage, until the deadline. Give it only one that does no harm twice.
 *
 * @param whyWait The reason to show for waiting. Undefined gives up.
 */
export async function retryingOutages<T>(
  request: () => Promise<T>,
  deadline: AbortSignal,
  whyWait: (outage: Outage) => string | undefined = ({ message }) => message,
): Promise<T> {
  let waitingOut: Outage | undefined;
  for (let attempt = 0; ; attempt++) {
    try {
      if (waitingOut) await pauseBefore(attempt - 1, deadline);
      return await request();
    } catch (error) {
      if (deadline.aborted) throw waitingOut ?? error;
      if (!(error instanceof Outage)) throw error;
      const reason = whyWait(error);
      if (reason === undefined) throw error;
      if (!waitingOut) progress(`${reason} Trying again.`);
      waitingOut = error;
    }
  }
}
