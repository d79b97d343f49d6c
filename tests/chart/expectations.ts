// What must hold of every render.
import { expect } from "chai";
import { satisfies } from "semver";
import { listWorkloads } from "../../components/chart/pods";
import { rootEntry } from "../../components/chart/reading";
import { existingZones, newZones, zoneDevice } from "../../components/features/landing-zones/plan";
import { loadOf } from "../../rehearsal/cluster/node-sizes";
import type { Json } from "../../rehearsal/world";
import { DEPLOYER } from "../components/in-process";
import { mayConnectTo } from "./network-policies";
import type { Rendered } from "./render";

const namesOf = (objects: Json[]): string[] => objects.map(({ metadata }) => metadata.name);

function onlyOurEndpointsAreExposed({ all, settings, endpoints }: Rendered) {
  const exposed = all("Service").filter(({ spec }) => (spec.type ?? "ClusterIP") !== "ClusterIP");
  const ranges = [...settings.hpcc_user_ip_cidr_list, `${DEPLOYER}/32`];
  expect(
    exposed.map(({ metadata, spec }) => [
      metadata.name,
      metadata.annotations,
      spec.type,
      spec.ports[0].port,
      spec.loadBalancerSourceRanges,
    ]),
  ).to.deep.equal([
    [endpoints.eclwatch.name, endpoints.eclwatch.annotations, "LoadBalancer", 18010, ranges],
    ...(settings.aks_enable_roxie
      ? [[endpoints.queries.name, endpoints.queries.annotations, "LoadBalancer", 8002, ranges]]
      : []),
  ]);
  expect(all("Ingress")).to.deep.equal([]);
}

function eachEndpointHasLoginAndCertificate({ all, config, pods, settings, domain }: Rendered) {
  for (const name of namesOf(all("Service").filter(({ spec }) => spec.type === "LoadBalancer"))) {
    const { esp } = config(name);
    const { containers, volumes } = pods.find((pod) => pod.name === name).spec;
    const certificate = all("Certificate").find(({ spec }) => spec.dnsNames?.includes(`${name}.${domain}`));
    expect(certificate?.spec.issuerRef, name).to.include({
      kind: "ClusterIssuer",
      name: settings.aks_dns_zone_name ? "letsencrypt" : "selfsigned",
    });
    expect(volumes.map(({ secret }) => secret?.secretName)).to.include(certificate.spec.secretName);
    expect(esp.tls, name).to.equal(true);
    expect(esp.auth, name).to.equal(settings.authn_disabled ? "none" : "htpasswdSecMgr");
    if (settings.authn_disabled) continue;
    const volume = volumes.find(({ secret }) => secret?.secretName === "hpcc-htpasswd");
    const mount = containers.flatMap((container) => container.volumeMounts).find((each) => each.name === volume?.name);
    expect(`${mount?.mountPath}/htpasswd`).to.equal(esp.authNZ.htpasswdSecMgr.htpasswdFile);
  }
}

function claimsAreExactlyOurs({ all, pods, settings }: Rendered) {
  const count = settings.storage_data_accounts;
  const data = count === 1 ? ["data"] : Array.from({ length: count }, (_, index) => `data-${index + 1}`);
  const mounted = pods.flatMap(({ spec }) =>
    spec.volumes.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []),
  );
  expect([...new Set(mounted)]).to.have.members([
    ...["dali", "dll", "sasha", "debug", "mydropzone", ...data].map((name) => `hpcc-${name}`),
    ...[...newZones(settings), ...existingZones(settings)].map((zone) => zoneDevice(zone).claim),
  ]);
  expect(all("PersistentVolumeClaim")).to.deep.equal([]);
}

function secretsAreWhereHpccLooks({ config, pods, settings }: Rendered) {
  const { ecl_secrets: secrets = {}, ecl_git_username: gitUser, code_signing_public_keys: keys } = settings;
  const expectMounted = (pod: RegExp, paths: string[]) => {
    const chosen = pods.filter(({ name }) => pod.test(name));
    expect(chosen, String(pod)).to.have.length.above(0);
    for (const { name, spec } of chosen) {
      const mounted = spec.containers.flatMap(({ volumeMounts }) => volumeMounts.map(({ mountPath }) => mountPath));
      expect(mounted, name).to.include.members(paths.map((path) => `/opt/HPCCSystems/secrets/${path}`));
    }
  };
  expectMounted(
    /^(hthor|thorworker)-job$|^roxie-agent/,
    Object.keys(secrets).map((name) => `${name.startsWith("http-connect-") ? "ecl" : "eclUser"}/${name}`),
  );
  expectMounted(/^(myeclccserver|compile)/, [
    ...(gitUser ? ["git/login"] : []),
    ...keys.map((_, index) => `codeVerify/gpg-public-key-${index + 2}`),
  ]);
  // With this key, HPCC would offer the token to any host that ECL names.
  expect(config("myeclccserver").eclccserver).to.not.have.property("gitUsername");
}

/** Only the rendered policies are read. Nothing connects to these addresses. */
function eclReachesAllButTheNode({ all, deployment }: Rendered) {
  const ours = deployment.resources.filter(({ kind }) => kind === "NetworkPolicy").map(({ inputs }) => inputs);
  const mayOpen = (address: string, port: number) => mayConnectTo(address, port, [...all("NetworkPolicy"), ...ours]);
  const ofTheNode = [mayOpen("169.254.169.254", 80), mayOpen("168.63.129.16", 80), mayOpen("168.63.129.16", 32526)];
  expect(ofTheNode).to.deep.equal([false, false, false]);
  expect([mayOpen("203.0.113.9", 80), mayOpen("10.20.0.4", 5432)]).to.deep.equal([true, true]);
}

/** Azure's load balancer resets a connection after 240 silent seconds. */
function silentRequestsAreKeptAlive({ config, endpoints }: Rendered) {
  expect(config(endpoints.eclwatch.name).global.expert.keepalive.time).to.be.below(240);
}

function podsLandOnTheirRole({ pods, capacity: { pools } }: Rendered) {
  for (const { name, spec } of pods) {
    const own = name === "thorworker-job" ? "thor" : /^(roxie|spray)-/.exec(name)?.[1];
    const role = pools.some((pool) => pool.role === own) ? own : "services";
    const tolerated = (spec.tolerations ?? []).map(({ key, value, effect }) => `${key}=${value ?? ""}:${effect}`);
    const homes = pools.filter(
      ({ labels, taints }) =>
        Object.entries(spec.nodeSelector ?? {}).every(([key, value]) => labels[key] === value) &&
        taints.every((taint) => tolerated.includes(taint)),
    );
    expect(
      homes.map((pool) => pool.name),
      name,
    ).to.deep.equal(pools.filter((pool) => pool.role === role).map((pool) => pool.name));
  }
}

/** The plan's name for each of the chart's pods. */
const PLANNED_AS: [RegExp, string][] = [
  [/^mydali$/, "Dali"],
  [/^eclservices$/, "ECL services"],
  [/^dfuserver$/, "DFU server"],
  [/^myeclccserver$/, "compile server"],
  [/^hthor$/, "hThor agent"],
  [/^eclscheduler$/, "scheduler"],
  [/^sasha-/, "Sasha"],
  [/^thor-eclagent$/, "Thor's ECL agent"],
  [/^thor-eclagent-job$/, "Thor workflow job"],
  [/^thor-thoragent$/, "Thor agent"],
  [/^thormanager-job$/, "Thor manager"],
  [/^thorworker-job$/, "Thor worker"],
  [/^compile-job$/, "compile job"],
  [/^hthor-job$/, "hThor job"],
  [/^spray-service$/, "spray service"],
  [/^roxie-agent/, "Roxie agent"],
  [/^roxie-toposerver$/, "Roxie topology server"],
  [/-queries/, "query service"],
  [/./, "ECL Watch"],
];

function requestsStayWithinThePlan({ pods, values, version }: Rendered) {
  const unused = listWorkloads(rootEntry(values), version).flatMap((pod) => Array(pod.isJob ? 1 : pod.count).fill(pod));
  for (const { name, replicas, spec } of pods) {
    const [, plannedAs] = PLANNED_AS.find(([pattern]) => pattern.test(name));
    const index = unused.findIndex((pod) => pod.name === plannedAs);
    expect(index, `${name} is in the plan`).to.not.equal(-1);
    const [planned] = unused.splice(index, 1);
    expect(replicas, name).to.be.at.most(1);
    for (const containers of [spec.containers, ...(spec.initContainers ?? []).map((container) => [container])]) {
      expect(loadOf({ containers }).cpu, `${name}'s CPU`).to.be.at.most(planned.milliCpu);
      expect(loadOf({ containers }).memory, `${name}'s memory`).to.be.at.most(planned.memoryMiB);
    }
  }
  // Older charts have fewer Sasha services.
  expect(unused.filter(({ name }) => name !== "Sasha")).to.deep.equal([]);
}

export function namesAreLegal({ all, pods }: Rendered) {
  const inPods = pods.flatMap(({ spec }) => [...spec.volumes, ...spec.containers].map(({ name }) => name));
  const certificates = all("Certificate");
  const labels = certificates.flatMap(({ spec }) => (spec.dnsNames ?? []).flatMap((name) => name.split(".")));
  const illegal = [...namesOf(all("Service", "Deployment")), ...inPods, ...labels].filter(
    (name) => !/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(name),
  );
  expect(illegal).to.deep.equal([]);
  expect(certificates.map(({ spec }) => spec.commonName ?? "").filter((name) => name.length > 64)).to.deep.equal([]);
  for (const kind of ["Service", "Deployment", "ConfigMap", "NetworkPolicy"])
    expect(namesOf(all(kind)), kind).to.deep.equal([...new Set(namesOf(all(kind)))]);
  const issued = certificates.map(({ spec }) => spec.secretName);
  const mounted = pods.flatMap(({ spec }) => spec.volumes.flatMap(({ secret }) => secret?.secretName ?? []));
  const ours = /^(hpcc-(htpasswd|library-key|git|ecl-.+|signer-.+)|azure-logaccess)$/;
  expect(mounted.filter((name) => !issued.includes(name) && !ours.test(name))).to.deep.equal([]);
}

function switchesReachTheComponents({ config, pods, settings }: Rendered) {
  const trust = settings.enable_code_security ? "allowSigned" : "allow";
  expect(config("myeclccserver").eclccserver.eclSecurity).to.include({ embedded: trust, pipe: trust, extern: trust });
  expect(pods.some(({ name }) => name.startsWith("roxie-agent"))).to.equal(settings.aks_enable_roxie);
  expect(pods.some(({ name }) => name.startsWith("thor-"))).to.equal(settings.enable_thor);
  if (!settings.enable_thor) return;
  const { thor_num_workers: numWorkers, thor_max_jobs: jobs } = settings;
  expect(config("thor").thor).to.include({ numWorkers, maxJobs: jobs, maxGraphs: jobs });
  expect(config("thor").thor.logging.detail).to.equal(settings.debug ? 100 : 80);
}

function daliAndJobsAreNotEvicted({ all }: Rendered) {
  const guard = /cluster-autoscaler\.kubernetes\.io\/safe-to-evict"?: ?"false"/;
  const dali = all("Deployment", "StatefulSet").find(({ metadata }) => metadata.name === "mydali");
  expect(JSON.stringify(dali.spec.template.metadata.annotations)).to.match(guard);
  const files = all("ConfigMap").flatMap(({ data }) => Object.entries(data));
  for (const [name, text] of files.filter(([file]) => file.endsWith("-job.yaml"))) expect(text, name).to.match(guard);
}

/** HPCC's own limits are 600 seconds for a pod and 300 for Dali: common/workunit/workunit.cpp, and _helpers.tpl. */
function slowStartsAreWaitedFor({ config, pods, settings, schema }: Rendered) {
  const { failureThreshold, periodSeconds } = pods
    .find(({ name }) => name === "mydali")
    .spec.containers.find(({ name }) => name === "mydali").startupProbe;
  expect(failureThreshold * periodSeconds).to.equal(1800);
  const thor = settings.enable_thor && config("thor");
  if (thor) expect(thor.hthor.maxGraphStartupTime).to.equal(3600);
  const launchers = [config("hthor").eclagent, config("myeclccserver").eclccserver];
  for (const launcher of [...launchers, ...(thor ? [thor.eclagent, thor.thoragent, thor.thor] : [])])
    expect(launcher.schedulingTimeoutSecs).to.equal(schema.includes('"schedulingTimeoutSecs"') ? 3600 : undefined);
}

const memoryOf = (container: Json): number => loadOf({ containers: [container] }).memory;

/** It loads the whole store: dali/sasha/sacoalescer.cpp. */
function theCoalescerHasDalisMemory({ pods }: Rendered) {
  const { containers } = pods.find(({ name }) => name === "mydali").spec;
  const [dali, coalescer] = [/^mydali$/, /coalescer/].map((pattern) =>
    containers.find(({ name }) => pattern.test(name)),
  );
  expect(memoryOf(coalescer)).to.be.at.least(memoryOf(dali));
}

/**
 * Each child process of Thor's ECL agent takes 90% of the container's memory for its own (ecl/eclagent/eclagent.cpp).
 * An agent that starts Jobs runs a kubectl for each: 20 at once were measured at 326 MiB.
 */
function thorsAgentsHoldEveryJob({ config, pods, settings, version }: Rendered) {
  if (!settings.enable_thor) return;
  // Before these releases, templates/thor.yaml indents the labels of the agent's Job wrongly.
  const shared = settings.enable_internal_tls || !satisfies(version, "~9.4.84 || ~9.6.36 || >=9.8.10");
  expect(config("thor").eclagent.useChildProcesses).to.equal(shared);
  expect(pods.some(({ name }) => name === "thor-eclagent-job")).to.equal(!shared);
  expect(config("thor").hthor.resources.memory).to.equal("1024Mi");
  for (const agent of ["thor-thoragent", ...(shared ? [] : ["thor-eclagent"])]) {
    const [container] = pods.find(({ name }) => name === agent).spec.containers;
    expect(memoryOf(container), agent).to.be.at.least(43 + 15 * settings.thor_max_jobs);
  }
}

/** The chart's docs/expert.md advises 4096 for blobs. Index lookups would inherit that. */
function blobsAreReadInBlocks({ config, schema }: Rendered) {
  const plane = config("hthor").global.storage.planes.find(({ category }) => category === "data");
  expect(plane.blockedFileIOKB).to.equal(4096);
  expect(plane.blockedRandomIOKB).to.equal(schema.includes('"blockedRandomIOKB"') ? 64 : undefined);
}

export const EXPECTATIONS = [
  slowStartsAreWaitedFor,
  theCoalescerHasDalisMemory,
  thorsAgentsHoldEveryJob,
  blobsAreReadInBlocks,
  daliAndJobsAreNotEvicted,
  onlyOurEndpointsAreExposed,
  eachEndpointHasLoginAndCertificate,
  claimsAreExactlyOurs,
  secretsAreWhereHpccLooks,
  podsLandOnTheirRole,
  requestsStayWithinThePlan,
  eclReachesAllButTheNode,
  silentRequestsAreKeptAlive,
  namesAreLegal,
  switchesReachTheComponents,
];
