// How the command learns the settings that a program gives in code: it starts a preview, in which `deploy` writes them
// to a file and stops.
import { z } from "zod";

/** The environment variable that names the file. */
export const SETTINGS_FILE = "HPCC_AKS_SETTINGS_FILE";

/** The file holds `null` if `deploy` reads the stack's config. */
export const handedSettings = z
  .object({
    /** As the program typed them, without the secret ones. */
    values: z.record(z.string(), z.unknown()),
    secrets: z.array(z.string()),
    /** Those whose value may be a placeholder, or name a resource that the program has yet to make. */
    fromOutputs: z.array(z.string()),
    /** Where the program runs, and so where its relative paths start. */
    folder: z.string(),
  })
  .nullable();

export type HandedSettings = z.infer<typeof handedSettings>;

/**
 * `hpcc-aks upgrade` lets jobs end before it deploys, and says so with this variable. `deploy` then asks no consent for
 * running jobs. Instead it makes the file that the variable names, if the update would end any.
 */
export const DRAIN_FILE = "HPCC_AKS_DRAIN_FILE";
