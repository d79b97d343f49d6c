import { expect } from "chai";
import { settingsIn } from "../plan/support";
import { checkProperties, deployed, placesForWorkers } from "./properties";

const SAMPLES = Number(process.env.HPCC_AKS_SAMPLES ?? 80);

describe("for any accepted settings", () => {
  const accepted = checkProperties(SAMPLES);

  it("and those are a good share of the samples, with every feature among them", () => {
    expect(accepted.length / SAMPLES).to.be.within(0.4, 0.9);
    const seen = new Set(accepted.flatMap(({ typed }) => Object.keys(typed)));
    expect([...seen]).to.include.members([
      "node_pools",
      "thor_spot",
      "aks_shared_system_pool",
      "cluster_private_dns_zone_id",
      "cluster_subnet_id",
      "cluster_firewall_ip",
      "cluster_egress_ips",
      "aks_logging_monitoring_enabled",
      "zerossl_eab_key_id",
      "existing_storage",
      "authn_entra",
      "authn_ldap",
      "tls_certificate",
    ]);
    expect(accepted.map(({ typed }) => String(typed.name_prefix).length)).to.include(20);
  });
});

describe("the workers of every job fit beside AKS's own pods", () => {
  const CROWDED = { network_policy: "azure", aks_logging_monitoring_enabled: true };
  for (const [name, typed, defender] of [
    ["by default, with Defender", {}, true],
    ["in the development example, with Defender", settingsIn("docs/examples/development.yaml"), true],
    ["at one to a node, with Defender", { thor_worker_cpus: 4 }, true],
    ["with Azure's network policy", { network_policy: "azure" }, false],
    ["with Azure's network policy, monitoring and Defender", CROWDED, true],
    ["with Calico, monitoring and Defender", { ...CROWDED, network_policy: "calico" }, true],
  ] as const) {
    it(name, async () => {
      const sample = await deployed(typed);
      const [{ numWorkers, maxGraphs }] = sample.values.thor;
      expect(placesForWorkers(sample, { defender })).to.be.at.least(numWorkers * maxGraphs);
    });
  }
});
