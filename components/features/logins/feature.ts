import { hasQueryService } from "../../capacity/topology";
import { orPassed, subscriptionErrors } from "../../preflight/reader";
import { notBoth, refuse } from "../../settings/check";
import { type AzureCheck, type Feature, mapInput, type Wiring } from "../../shared/feature";
import { errorIf } from "../../util/diagnostics";
import { parseResourceId } from "../../util/resource-id";
import { loginHoldings } from "./holdings";
import { loadHtpasswd, queryLoginFaults, readHtpasswd } from "./htpasswd";
import { type GeneratedLogin, LOGIN_SETTINGS, type LoginSettings } from "./settings";

export function passwordLogin(wiring: Wiring<LoginSettings>): GeneratedLogin | { htpasswd: string } | "none" {
  const { settings, inputs, readText } = wiring;
  if (settings.authn_disabled) return "none";
  const htpasswd = loadHtpasswd(settings, readText).value;
  if (htpasswd !== undefined) return { htpasswd };
  const { admin_username: username, credentials_version: credentialsVersion } = settings;
  return { username, credentialsVersion, keyVaultId: inputs.key_vault_id };
}

const checkKeyVault: AzureCheck<LoginSettings> = async ({ key_vault_id: id }, { azure }) => {
  if (id === undefined) return [];
  const elsewhere = await subscriptionErrors(azure, "key_vault_id", id);
  if (elsewhere.length > 0) return elsewhere;
  const { name } = parseResourceId(id);
  const message = `This subscription has no key vault ${name}. Copy its id from \`az keyvault show\`.`;
  return orPassed(errorIf(!(await azure.get("vault", id)), "key_vault_id", message), `The key vault ${name} exists.`);
};

export const logins = {
  title: "Logins",
  settings: LOGIN_SETTINGS,
  checks: [
    notBoth("authn_htpasswd_filename", "authn_htpasswd"),
    notBoth("authn_disabled", "authn_htpasswd"),
    notBoth("authn_disabled", "authn_htpasswd_filename"),
    notBoth("authn_disabled", "query_htpasswd"),
    refuse(
      "query_htpasswd",
      (s) => !hasQueryService(s) && s.query_htpasswd !== undefined,
      "The stack has no Roxie, and so no query service. Set aks_enable_roxie, or remove this.",
    ),
    (s, readText) => loadHtpasswd(s, readText).faults,
    queryLoginFaults,
  ],
  azureChecks: { key_vault: checkKeyVault },
  holdings: loginHoldings,
  needs: (s) => [s.key_vault_id !== undefined && "key_vault"],
  releaseArgs: ({ inputs: { query_htpasswd: file } }) => ({
    queryHtpasswd: file === undefined ? undefined : mapInput(file, (typed) => readHtpasswd(typed).text),
  }),
} satisfies Feature<LoginSettings>;
