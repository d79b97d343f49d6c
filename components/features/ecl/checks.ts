import { CONNECTION_PREFIX } from "./values";
import { type Check, refuse, together } from "../../settings/check";

export const ECL_CHECKS: readonly Check[] = [
  ...together("ecl_git_username", "ecl_git_token"),
  refuse(
    "ecl_secrets",
    (s) => Object.entries(s.ecl_secrets ?? {}).some(([name, { url }]) => name.startsWith(CONNECTION_PREFIX) && !url),
    `A secret named ${CONNECTION_PREFIX}… has no key url. Give it the address that HTTPCALL or SOAPCALL is to call.`,
  ),
];
