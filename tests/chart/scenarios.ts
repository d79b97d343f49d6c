import { NEWEST_HPCC, OLDEST_HPCC } from "../../components/chart/versions";
import type { Typed } from "../plan/support";
import { DNS_ZONE, PUBLIC_KEYS, THEIR_LAKE } from "../settings";

/** The charts whose schemas are in the data folder: the oldest, the last of version 9, and the newest. */
export const MAIN_VERSIONS = [OLDEST_HPCC, "9.14.100", NEWEST_HPCC];

const SWITCHES: Record<string, Typed> = {
  "no Thor": { enable_thor: false },
  Roxie: { aks_enable_roxie: true },
  DNS: DNS_ZONE,
  "no login": { authn_disabled: true },
  "code security": { enable_code_security: true },
};

/** Every mix of the five switches. */
export const MIXES: Record<string, Typed> = Object.fromEntries(
  Array.from({ length: 32 }, (_, bits) => {
    const on = Object.keys(SWITCHES).filter((_, index) => bits & (1 << index));
    return [on.join(", ") || "the defaults", Object.assign({}, ...on.map((name) => SWITCHES[name]))];
  }),
);

const LONGEST_NAMES = {
  a_record_name: "r".repeat(25),
  hpcc_namespace: "n".repeat(40),
  aks_enable_roxie: true,
  enable_internal_tls: true,
};

export const EVERYTHING: Typed = {
  ...DNS_ZONE,
  ...LONGEST_NAMES,
  aks_azure_region: "centralus",
  hpcc_user_ip_cidr_list: "198.51.100.0/24",
  enable_code_security: true,
  aks_logging_monitoring_enabled: true,
  hpcc_image: "registry.example.com/team/platform-ml:custom",
  hpcc_image_username: "puller",
  hpcc_image_password: "secret",
  debug: true,
  thor_spot: true,
  aks_4nodepools: true,
  thor_num_workers: 6,
  thor_max_jobs: 3,
  storage_data_accounts: 12,
  landing_zones: { ["z".repeat(24)]: {}, ["l".repeat(24)]: { existing: THEIR_LAKE } },
  ecl_secrets: { ["s".repeat(56)]: { token: "t" }, "http-connect-rates": { url: "https://example.com" } },
  ecl_git_username: "g".repeat(56),
  ecl_git_token: "secret",
  code_signing_public_keys: PUBLIC_KEYS,
};

export const FEW: Record<string, Typed> = { "the defaults": {}, "every feature": EVERYTHING };

export const EXTRAS: Record<string, Typed> = {
  "every feature": EVERYTHING,
  "the longest names with no zone": { ...LONGEST_NAMES, aks_azure_region: "centralus" },
  "one data account, on the system pool": { storage_data_accounts: 1, aks_shared_system_pool: true },
  "pools with taints of their own": {
    aks_enable_roxie: true,
    node_pools: {
      main: { role: "services", taints: "team=data:NoSchedule" },
      fast: { role: "thor", vm_size: "E8ds_v5", taints: "team=:NoExecute" },
      cheap: { role: "thor", spot: true },
      query: { role: "roxie", spot: true },
      other: { role: "general" },
    },
  },
  "forty Thor jobs at once": { thor_max_jobs: 40 },
  "a host name that starts like a worker's": { ...DNS_ZONE, a_record_name: "thorworker-ui" },
};
