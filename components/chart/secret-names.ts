/** The Secrets that the values refer to. */
export const SECRETS = {
  login: "hpcc-htpasswd",
  registry: "hpcc-registry",
  logSearch: "azure-logaccess",
  libraryKey: "hpcc-library-key",
  git: "hpcc-git",
} as const;

export const LOGIN_FILE = "htpasswd";
