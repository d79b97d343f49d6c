// Settings that name files. The caller supplies the reader, so that the model itself touches no disk.
import type { Fault } from "./diagnostics";
import { messageOf } from "./values";

export interface ReadText {
  /** Returns a file's text, or throws an error whose message says why it cannot. */
  (path: string, maxBytes: number): string;
  /** Finds a version of HPCC's published chart among those that this machine has downloaded. */
  readonly downloadedChart?: (version: string) => ChartFiles | undefined;
}

/** The text of a chart's values.schema.json and values.yaml. */
export interface ChartFiles {
  readonly schema: string;
  readonly defaults: string;
}

export interface Outcome<T> {
  readonly value?: T;
  readonly faults: readonly Fault[];
}

export function tryRead(read: () => string, fault: Omit<Fault, "message">): Outcome<string> {
  try {
    return { value: read(), faults: [] };
  } catch (error) {
    return { faults: [{ ...fault, message: messageOf(error) }] };
  }
}
