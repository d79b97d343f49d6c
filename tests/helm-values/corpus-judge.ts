// Whether a render leaves the deployment whole. It reads only what Helm made, and nothing of the plan's checks.
import { expect } from "chai";
import { allocatableOn, loadOf } from "../../rehearsal/cluster/node-sizes";
import { DEPLOYER } from "../components/in-process";
import type { Rendered } from "../chart/render";

const ROOT = "/var/lib/HPCCSystems";
const OUR_MOUNTS = {
  [`${ROOT}/dalistorage`]: "hpcc-dali",
  [`${ROOT}/queries`]: "hpcc-dll",
  [`${ROOT}/sashastorage`]: "hpcc-sasha",
  [`${ROOT}/debug`]: "hpcc-debug",
  [`${ROOT}/dropzone`]: "hpcc-mydropzone",
  [`${ROOT}/hpcc-data/d1`]: "hpcc-data-1",
  [`${ROOT}/hpcc-data/d2`]: "hpcc-data-2",
};
const OUR_PLANES = { dali: "dali", dll: "dll", sasha: "sasha", debug: "debug", data: "data" };

function mountsOf({ containers, volumes }) {
  return containers
    .flatMap(({ volumeMounts = [] }) => volumeMounts)
    .map(({ name, mountPath }) => ({ mountPath, volume: volumes.find((volume) => volume.name === name) }));
}

function storageIsWhole({ all, pods, config }: Rendered) {
  const mounts = pods.flatMap(({ spec }) => mountsOf(spec));
  const claimOf = ({ volume }) => volume?.persistentVolumeClaim?.claimName;
  for (const [path, claim] of Object.entries(OUR_MOUNTS)) {
    const there = mounts.filter(({ mountPath }) => mountPath === path).map(claimOf);
    expect([...new Set(there)], path).to.deep.equal([claim]);
  }
  const made = [...Object.values(OUR_MOUNTS), ...all("PersistentVolumeClaim").map(({ metadata }) => metadata.name)];
  expect(made, "the claims").to.include.members(mounts.map(claimOf).filter(Boolean));
  const dalis = pods.filter(({ spec }) => JSON.stringify(spec.containers).includes("daserver"));
  expect(dalis.map(({ name }) => name)).to.deep.equal(["mydali"]);
  const { dali, global } = config("mydali");
  expect(dali.dataPath).to.equal(`${ROOT}/dalistorage`);
  const { planes } = global.storage;
  for (const [category, name] of Object.entries(OUR_PLANES))
    expect(planes.find((plane) => plane.category === category)?.name, category).to.equal(name);
  const data = planes.find(({ name }) => name === "data");
  expect([data.prefix, data.numDevices, data.subPath]).to.deep.equal([`${ROOT}/hpcc-data`, 2, undefined]);
}

function accessIsWhole({ all, config, pods, endpoints, domain }: Rendered) {
  const exposed = all("Service").filter(({ spec }) => (spec.type ?? "ClusterIP") !== "ClusterIP");
  for (const { metadata, spec } of exposed) {
    expect(spec.loadBalancerSourceRanges, metadata.name).to.deep.equal([`${DEPLOYER}/32`]);
    const { auth, authNZ } = config(metadata.name).esp;
    expect(auth, metadata.name).to.equal("htpasswdSecMgr");
    const mounts = mountsOf(pods.find(({ name }) => name === metadata.name).spec);
    const file = mounts.find(({ mountPath }) => `${mountPath}/htpasswd` === authNZ[auth].htpasswdFile);
    expect(file?.volume.secret.secretName, metadata.name).to.equal("hpcc-htpasswd");
  }
  const { name, annotations } = endpoints.eclwatch;
  const eclwatch = exposed.find(({ metadata }) => metadata.name === name);
  expect(eclwatch?.metadata.annotations, "ECL Watch's address").to.include(annotations);
  expect(eclwatch.spec.ports[0].port).to.equal(18010);
  expect(config(name).esp).to.include({ application: "eclwatch", tls: true });
  const certificate = all("Certificate").find(({ spec }) => spec.dnsNames?.includes(`${name}.${domain}`));
  const issuers = ["ClusterIssuer selfsigned", ...all("Issuer").map(({ metadata }) => `Issuer ${metadata.name}`)];
  expect(`${certificate?.spec.issuerRef.kind} ${certificate?.spec.issuerRef.name}`).to.be.oneOf(issuers);
}

function poolsOf({ capacity }: Rendered, spec) {
  const tolerated = (spec.tolerations ?? []).map(({ key, value, effect }) => `${key}=${value ?? ""}:${effect}`);
  return capacity.pools.filter(
    ({ labels, taints }) =>
      Object.entries(spec.nodeSelector ?? {}).every(([key, value]) => labels[key] === value) &&
      taints.every((taint) => tolerated.includes(taint)),
  );
}

function podsHaveRoom(rendered: Rendered) {
  const { pods, capacity, all, config } = rendered;
  for (const { name, spec } of pods) {
    const pools = poolsOf(rendered, spec);
    const roles = pools.map(({ role }) => role);
    expect(roles, name).to.deep.equal([name === "thorworker-job" ? "thor" : "services"]);
    const [load, node] = [loadOf(spec), allocatableOn(pools[0])];
    expect(load.cpu <= node.cpu && load.memory <= node.memory, `${name} fits a node`).to.equal(true);
  }
  // The job templates come in the order of the Thors' config files.
  const thors = all("ConfigMap")
    .filter(({ data }) => "thorworker-job.yaml" in data)
    .map(({ metadata }) => config(metadata.name.replace(/-configmap$/, "")).thor);
  const jobs = (name: string, count: (thor) => number) =>
    pods.filter((pod) => pod.name === name).map((pod, index) => ({ ...pod, replicas: count(thors[index]) }));
  const running = [
    ...pods,
    ...jobs("thormanager-job", ({ maxGraphs }) => maxGraphs),
    ...jobs("thorworker-job", (thor) => (thor.maxGraphs * (thor.numWorkers ?? 1)) / (thor.numWorkersPerPod ?? 1)),
  ];
  for (const pool of capacity.pools) {
    for (const resource of ["cpu", "memory"] as const) {
      const asked = (some: typeof pods) =>
        some
          .filter(({ spec }) => poolsOf(rendered, spec).includes(pool))
          .reduce((sum, { spec, replicas }) => sum + replicas * loadOf(spec)[resource], 0);
      const node = allocatableOn(pool)[resource];
      expect(asked(pods), `${pool.name}'s idle ${resource}`).to.be.at.most(pool.minCount * node);
      expect(asked(running), `${pool.name}'s peak ${resource}`).to.be.at.most(pool.maxCount * node);
    }
  }
}

export function expectWhole(rendered: Rendered) {
  for (const judge of [storageIsWhole, accessIsWhole, podsHaveRoom]) judge(rendered);
}
