import { expect } from "chai";
import { DNS_ZONE } from "../settings";
import { planOf, type Typed } from "./support";

const LAN = { hpcc_user_ip_cidr_list: "10.0.0.0/8" };
const MONITORED = { aks_logging_monitoring_enabled: true };
const PUBLIC = { hpcc_user_ip_cidr_list: "0.0.0.0/0" };

/** Each is a warning, settings that give none, and the change that gives it. */
// prettier-ignore
const CASES: [RegExp, Typed, Typed][] = [
  [/Standard_B8ms retires on 2028-11-15.*Use Standard_D8ds_v6/, {}, { aks_node_size: "Standard_B8ms" }],
  [/Standard_E4s_v3 retires.*Use Standard_E4ds_v6/, { aks_node_size: "E4s_v5" }, { aks_node_size: "E4s_v3" }],
  [/two system nodes of four cores/, {}, { system_node_pool_auto_scaling_min_nodes: 1 }],
  [/two system nodes of four cores/, {}, { system_node_pool_vm_size: "D2s_v5" }],
  [/1.33 is not one that AKS is known to support/, { kubernetes_version: "1.35" }, { kubernetes_version: "1.33" }],
  [/1.35.2 is only the oldest patch/, { kubernetes_version: "1.35" }, { kubernetes_version: "1.35.2" }],
  [/newer than 10.6.12/, { hpcc_version: "10.6.12" }, { hpcc_version: "10.6.14" }],
  [/may not exist/, { hpcc_version: "9.14.100" }, { hpcc_version: "9.14.101" }],
  [/may not exist/, { hpcc_version: "10.2.30" }, { hpcc_version: "10.3.30" }],
  [/open to the whole internet\.$/, { ...PUBLIC, hpcc_internal_load_balancer: true }, { hpcc_internal_load_balancer: false }],
  [/with no login: anyone can run code/, { authn_disabled: true }, PUBLIC],
  [/public load balancer never sees/, { ...LAN, hpcc_internal_load_balancer: true }, { hpcc_internal_load_balancer: false }],
  [/refuse an example address/, { ...DNS_ZONE, tls_issuer: "selfsigned" }, { tls_issuer: "letsencrypt" }],
  [/failed Kubernetes Job for a success/, { hpcc_version: "9.14.26" }, { hpcc_version: "9.14.24" }],
  [/failed Kubernetes Job for a success/, { hpcc_version: "9.12.44" }, { hpcc_version: "9.12.42" }],
  [/failed Kubernetes Job for a success/, { hpcc_version: "10.0.0" }, { hpcc_version: "9.10.60" }],
  [/credentials_version has no effect/, { credentials_version: 2 }, { authn_disabled: true }],
  [/network_policy azure retires/, { network_policy: "calico" }, { network_policy: "azure" }],
  [/open to the whole internet\.$/, { hpcc_user_ip_cidr_list: "12.0.0.0/8" }, { hpcc_user_ip_cidr_list: "0.0.0.0/1,128.0.0.0/1" }],
  [/ECL Watch is open to 33,554,432 public addresses/, { aks_admin_ip_cidr_map: { a: "12.0.0.0/9", b: "12.0.0.0/8" } }, { hpcc_user_ip_cidr_list: "17.0.0.0/8" }],
  [/Kubernetes API is open to 16,777,217 public/, { cluster_egress_ips: "12.0.0.0/8" }, { infrastructure_pipeline_allowed_ip_ranges: "17.0.0.1" }],
  [/landing zones are open to 33,554,432 public/, { landing_zones: { inbox: {} }, landing_zone_users: "Sales", landing_zone_ip_cidr_list: "12.0.0.0/8" }, { landing_zone_ip_cidr_list: "12.0.0.0/8,17.0.0.0/8" }],
];

describe("warnings", () => {
  for (const [warning, quiet, change] of CASES) {
    it(`${warning.source}, for ${JSON.stringify(change)}`, () => {
      expect(planOf(quiet).warnings).to.deep.equal([]);
      const { warnings } = planOf({ ...quiet, ...change });
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.match(warning);
    });
  }

  // These come only beside another warning, which every version so old gets.
  for (const [warning, quiet, change] of [
    [/search them only from hpcc_version 9.8.0/, { ...MONITORED, hpcc_version: "9.8.0" }, { hpcc_version: "9.6.30" }],
    [/does not load a renewed certificate/, { hpcc_version: "9.4.14" }, { hpcc_version: "9.4.12" }],
    [/failed Kubernetes Job/, { hpcc_version: "9.8.0", kubernetes_version: "1.30" }, { kubernetes_version: "1.31" }],
  ] as const) {
    it(`${warning.source}, for ${JSON.stringify(change)}`, () => {
      expect(planOf(quiet).warnings.join("\n")).to.not.match(warning);
      expect(planOf({ ...quiet, ...change }).warnings.join("\n")).to.match(warning);
    });
  }
});
