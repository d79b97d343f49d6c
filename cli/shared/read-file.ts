import { textReader } from "../../components/machine/files";
import { Failure, messageOf } from "./failure";

/** A file's text, or a failure that names the file. */
export function readFile(path: string, maxKiB: number): string {
  try {
    return textReader(".")(path, maxKiB * 1024);
  } catch (error) {
    throw new Failure(`${path}: ${messageOf(error)}`);
  }
}
