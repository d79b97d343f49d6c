import { createRequire } from "node:module";
import type * as deployment from "./deployment";
import type { DeploySettings } from "./program/given-settings";
import type { DeployOptions } from "./program/providers";
import { exportCheckpoint } from "./shared/read-state";

/**
 * Turns settings into a whole deployment, and returns the outputs to export. Call it once in a stack.
 *
 * @param settings By the names in docs/settings.md. Left out, they are read from the stack's config.
 * @param opts For every component. Adding a `parent` later changes each URN, and so replaces everything.
 * @throws pulumi.RunError, before it makes any resource, listing every error in the settings.
 */
export function deploy(settings?: DeploySettings, opts?: DeployOptions): Promise<deployment.Deployment> {
  // The rest of the program is loaded only now, so that another process exports the stack's state meanwhile.
  const checkpoint = exportCheckpoint();
  const { createDeployment } = createRequire(__filename)("./deployment") as typeof deployment;
  return createDeployment(settings, opts, checkpoint);
}
