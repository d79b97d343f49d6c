/** The Secrets that the values refer to. */
export const SECRETS = {
  login: "hpcc-htpasswd",
  registry: "hpcc-registry",
  logSearch: "azure-logaccess",
  libraryKey: "hpcc-library-key",
  git: "hpcc-git",
} as const;

export const LOGIN_FILE = "htpasswd";

/** A second file in the login Secret: everyone in the first, and those who may only run queries. */
export const QUERY_LOGIN_FILE = "queries";
