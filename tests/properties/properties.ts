// What must hold of the deployment for any accepted settings.
import { expect } from "chai";
import fc from "fast-check";
import { DEPLOYER, type Deployment, deployInProcess } from "../components/in-process";
import { refusalOf, type Typed } from "../plan/support";
import { parentOf } from "../../rehearsal/azure/catalog";
import { covers, overlap, sizeOf } from "../../rehearsal/azure/ranges";
import { addressFor } from "../../rehearsal/cluster/load-balancers";
import { loadOf, roomOn } from "../../rehearsal/cluster/node-sizes";
import type { Json } from "../../rehearsal/world";
import { anySettings } from "./generator";

const SEED = Number(process.env.HPCC_AKS_SEED ?? 20261225);

interface Sample extends Pick<Deployment, "azure"> {
  typed: Typed;
  cluster: Json;
  pools: Json[];
  values: Json;
}

export async function deployed(typed: Typed): Promise<Sample> {
  const { azure, values } = await deployInProcess(typed);
  const [cluster] = azure.all("ManagedCluster");
  return { azure, typed, cluster: cluster.body, pools: azure.poolsOf(cluster), values };
}

/** Whether every range was asked for. A typed range may have host bits set, so each must cover the other. */
function expectOnly(ranges: string[], asked: unknown[]) {
  const wanted = asked.flatMap((each) =>
    typeof each === "string" ? each : Object.values<string>((each as Json) ?? {}),
  );
  expect(ranges).to.have.length.above(0);
  expect(ranges.filter((range) => !wanted.some((each) => covers(each, range) && covers(range, each)))).to.deep.equal(
    [],
  );
}

const deployerOf = (typed: Typed) => (typed.detect_admin_ip === false ? [] : [DEPLOYER]);

/** How many of Thor's workers the pools hold at their maximum. */
export function placesForWorkers({ values, pools, cluster }: Sample, world: { defender: boolean }): number {
  const sidecar = { resources: { requests: { cpu: "5m", memory: "30Mi" } } };
  const worker = loadOf({ containers: [{ resources: { requests: values.thor[0].workerResources } }, sidecar] });
  const { nodeSelector } = values.placements.find(({ pods }) => pods[0] === "thorworker-").placement;
  return pools
    .filter(({ nodeLabels }) => Object.keys(nodeSelector).every((key) => nodeLabels[key] === nodeSelector[key]))
    .map((pool) => {
      const copies = Object.entries(roomOn(pool, cluster, world)).map(([key, room]) => room / worker[key]);
      return pool.maxCount * Math.floor(Math.min(...copies));
    })
    .reduce((sum, count) => sum + count, 0);
}

const PROPERTIES: Record<string, (sample: Sample) => void> = {
  "the API server is private, or admits only those who were named"({ typed, cluster, azure }) {
    const { enablePrivateCluster, authorizedIPRanges } = cluster.apiServerAccessProfile;
    expect(enablePrivateCluster).to.equal(typed.cluster_private_cluster === true);
    if (enablePrivateCluster) return;
    const gateways = azure.all("NatGateway").flatMap(({ body }) => body.publicIpAddresses ?? []);
    const egress = gateways.map(({ id }) => azure.get(id).computed.shown.ipAddress);
    const named = [
      typed.aks_admin_ip_cidr_map,
      typed.infrastructure_pipeline_allowed_ip_ranges,
      typed.cluster_egress_ips,
    ];
    expectOnly(authorizedIPRanges, [...named, egress, deployerOf(typed)]);
    expect(authorizedIPRanges).to.not.include("0.0.0.0/0");
  },

  "each load balancer admits only those who were named, and gets an address"({ typed, values, azure }) {
    const exposed = values.esp.filter(({ service }) => service.visibility !== "cluster");
    expect(exposed).to.have.length(typed.aks_enable_roxie ? 2 : 1);
    for (const { service, name } of exposed) {
      const spec = values.global.visibilities[service.visibility];
      expectOnly(spec.loadBalancerSourceRanges, [
        typed.hpcc_user_ip_cidr_list,
        typed.aks_admin_ip_cidr_map,
        deployerOf(typed),
      ]);
      const [cluster] = azure.all("ManagedCluster");
      expect(addressFor({ azure, cluster }, { metadata: service, spec }).problem).to.equal(undefined);
      // The chart's tests show that names this long stay legal inside it.
      expect(name).to.match(/^[a-z]([a-z0-9-]{0,31}[a-z0-9])?$/);
    }
  },

  "every new storage account is closed by default"({ azure }) {
    const actions = azure
      .all("StorageAccount")
      .flatMap(({ body, foreign }) => (foreign ? [] : body.networkRuleSet.defaultAction));
    expect([...new Set(actions)]).to.deep.equal(["Deny"]);
  },

  "the ranges are disjoint, and hold every pool at its maximum"({ azure, cluster, pools }) {
    const { serviceCidr, podCidr } = cluster.networkProfile;
    const subnet = azure.get(pools[0].vnetSubnetID);
    const [network] = azure.get(parentOf(subnet.id)).body.addressSpace.addressPrefixes;
    expect([overlap(network, serviceCidr), overlap(network, podCidr), overlap(serviceCidr, podCidr)]).to.not.include(
      true,
    );
    const nodes = pools.reduce((sum, pool) => sum + pool.maxCount, 0);
    expect(nodes).to.be.at.most(Math.min(sizeOf(podCidr) / 256, sizeOf(subnet.body.addressPrefix) - 5));
  },

  "the workers of every job fit at once, beside Defender"(sample) {
    const { typed, values } = sample;
    expect(values.thor).to.have.length(typed.enable_thor === false ? 0 : 1);
    for (const { numWorkers, maxGraphs } of values.thor) {
      expect([numWorkers, maxGraphs]).to.deep.equal([typed.thor_num_workers ?? 2, typed.thor_max_jobs ?? 2]);
      expect(placesForWorkers(sample, { defender: true })).to.be.at.least(numWorkers * maxGraphs);
    }
  },
};

/** Adds a test of each property over this many samples. The list that it returns is filled before they run. */
export function checkProperties(count: number): Sample[] {
  const samples = fc.sample(anySettings, { seed: SEED, numRuns: count, unbiased: true });
  const accepted: Sample[] = [];
  const refusedLater: string[] = [];

  before(async () => {
    for (const typed of samples.filter((each) => !refusalOf(each))) {
      try {
        accepted.push(await deployed(typed));
      } catch (error) {
        // Some faults show only once the user's subnet has been read, which is still before any resource.
        if (!error.message.includes("Nothing was changed"))
          refusedLater.push(`${error.message}\n${JSON.stringify(typed)}`);
      }
    }
  });

  it("Azure accepts every name, range and request", () => {
    expect(refusedLater).to.deep.equal([]);
    expect(accepted).to.have.length.above(0);
  });

  for (const [name, property] of Object.entries(PROPERTIES)) {
    it(name, () => {
      for (const sample of accepted) expect(() => property(sample), JSON.stringify(sample.typed)).to.not.throw();
    });
  }
  return accepted;
}
