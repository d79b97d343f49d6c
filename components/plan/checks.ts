// The rules that are about several features at once.
import { seesFailedJobs } from "../chart/versions";
import { hpccAllowList } from "../features/access/settings";
import { hasNewZone } from "../features/landing-zones/plan";
import { type Check, howOpen, refuse, warn } from "../settings/check";
import { RESERVED_WORD, RESERVED_WORD_RULE } from "../settings/names";
import type { Planned } from "../shared/feature";
import { newAccountsOnly } from "../storage/feature";
import { DEFAULT_REPLICATION } from "../storage/settings";
import { type Diagnostic, warnings } from "../util/diagnostics";
import { usesInternalLoadBalancer } from "../vnet/settings";
import type { Settings } from "./features";

export function makesDataAccounts(s: Settings): boolean {
  return s.components.includes("storage") && (s.existing_storage === undefined || hasNewZone(s));
}

const makesAccounts = (s: Settings): boolean => s.backup !== undefined || makesDataAccounts(s);

function generatesPassword(s: Settings): boolean {
  return !s.authn_disabled && (s.authn_ldap ?? s.authn_htpasswd ?? s.authn_htpasswd_filename) === undefined;
}

export const SHARED_CHECKS: readonly Check<Settings>[] = [
  refuse(
    "name_prefix",
    // An account takes the first 10 letters and digits.
    (s) => RESERVED_WORD.test(s.name_prefix.replaceAll("-", "").slice(0, 10)) && makesAccounts(s),
    `${RESERVED_WORD_RULE}, and this names the storage accounts. Choose another.`,
  ),
  newAccountsOnly("storage_replication", (s) => s.storage_replication !== DEFAULT_REPLICATION && !hasNewZone(s)),
  refuse(
    "key_vault_id",
    (s) => s.key_vault_id !== undefined && !generatesPassword(s) && s.backup === undefined,
    "Only a generated password, or the backups' password, can be published. Remove this, or the authn_ setting.",
  ),
  warn(
    (s) =>
      s.credentials_version !== "1" &&
      !generatesPassword(s) &&
      !s.aks_logging_monitoring_enabled &&
      "credentials_version has no effect: this stack generates no password.",
  ),
  warn((s) => {
    const open = usesInternalLoadBalancer(s) ? undefined : howOpen(hpccAllowList(s));
    return (
      open && `ECL Watch is ${open}${s.authn_disabled ? ", with no login: anyone can run code on the cluster" : ""}.`
    );
  }),
];

export function unseenFailuresWarning(s: Settings, { chart: { version } }: Planned): Diagnostic[] {
  const message = `hpcc_version ${version} can take a failed Kubernetes Job for a success, so a job that crashed may show no error. Use 9.14.26 or later.`;
  return warnings(!seesFailedJobs(version, s.kubernetes_version) && message);
}
