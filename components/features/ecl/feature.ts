import { refuse, together, warn } from "../../settings/check";
import type { Feature } from "../../shared/feature";
import { ECL_SETTINGS, type EclSettings } from "./settings";
import { CONNECTION_PREFIX } from "./values";

export const ecl = {
  title: "Code and secrets",
  settings: ECL_SETTINGS,
  checks: [
    together("ecl_git_username", "ecl_git_token"),
    refuse(
      "ecl_secrets",
      (s) => Object.entries(s.ecl_secrets ?? {}).some(([name, { url }]) => name.startsWith(CONNECTION_PREFIX) && !url),
      `A secret named ${CONNECTION_PREFIX}… has no key url. Give it the address that HTTPCALL or SOAPCALL is to call.`,
    ),
    warn(
      (s) =>
        s.code_signing_public_keys.length > 0 &&
        !s.enable_code_security &&
        "code_signing_public_keys has no effect: unsigned ECL may do everything until enable_code_security is true.",
    ),
  ],
  releaseArgs: ({ settings, inputs: { ecl_git_username: username, ecl_git_token: token = "" } }) => ({
    codeSecurity: settings.enable_code_security,
    signingKeys: settings.code_signing_public_keys,
    eclSecrets: settings.ecl_secrets,
    git: username === undefined ? undefined : { username, token, hosts: settings.ecl_git_hosts },
  }),
} satisfies Feature<EclSettings>;
