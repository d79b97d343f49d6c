import { type Checkpoint, nameOf } from "./checkpoint";

/** The step that starts a stopped HPCC names the version, so that it runs again for each new one. */
export function resumeStep(version: string): string {
  return `resume ${version}`;
}

/** A step that this run will repeat counts as still to be done. If its version is a secret, that cannot be told. */
export function withoutRerunResume(checkpoint: Checkpoint, version: string): Checkpoint {
  const resources = checkpoint.resources.filter((each) => {
    const { create } = each.inputs;
    return nameOf(each) !== "hpcc-resume" || typeof create !== "string" || create === resumeStep(version);
  });
  return { ...checkpoint, resources };
}
