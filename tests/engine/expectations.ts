import { expect } from "chai";
import { isReady } from "../../rehearsal/cluster/objects";
import type { Stack } from "./stack";

/** Every claim is bound and every pod is ready. Returns the role of the node that each pod is on, by the pod's name. */
export async function expectRunning(stack: Stack, namespace = "hpcc") {
  const claims = await stack.objects("persistentvolumeclaims", namespace);
  expect(claims.length).to.be.at.least(6);
  expect(claims.filter(({ status }) => status.phase !== "Bound")).to.deep.equal([]);
  const pods = (await stack.objects("pods", namespace)).filter(({ metadata }) => !metadata.deletionTimestamp);
  expect(pods.length).to.be.at.least(12);
  expect(pods.filter((pod) => !isReady(pod)).map(({ metadata }) => metadata.name)).to.deep.equal([]);
  const nodes = await (await stack.rehearsal.kubernetes()).list("/api/v1/nodes");
  const labelsOn = (name) => nodes.find(({ metadata }) => metadata.name === name).metadata.labels;
  return Object.fromEntries(pods.map(({ metadata, spec }) => [metadata.name, labelsOn(spec.nodeName)]));
}

/** Runs all of Thor's jobs at once. The Thor pool is empty before, and within its maximum after. */
export async function expectThorFits(stack: Stack, { jobs, workers, nodes }) {
  const thorPool = () =>
    stack.azure
      .poolsOf(stack.azure.all("ManagedCluster")[0])
      .find(({ nodeLabels }) => nodeLabels["hpcc-role"] === "thor");
  expect(thorPool().count).to.equal(0);
  const running = await stack.rehearsal.runThorJobs();
  expect(running.jobs).to.equal(jobs);
  expect(running.workers).to.have.length(jobs * workers);
  expect(thorPool().count).to.equal(nodes).and.be.at.most(thorPool().maxCount);
  const onThorPool = ({ spec }) => spec.nodeName.startsWith(`aks-${thorPool().name}-`);
  expect(running.workers.every(onThorPool)).to.equal(true);
  expect(running.managers.some(onThorPool)).to.equal(false);
}

/** @param kept A resource whose whole group may stay. */
export async function expectNothingLeft(stack: Stack, kept?: string) {
  const group = kept?.toLowerCase().replace(/\/providers\/.*/, "");
  // The record of a deployment that wrote a secret stays in the vault's group. It holds no secret, and costs nothing.
  const left = stack.rehearsal.leftovers().filter((id) => !/\/deployments\/(eclwatch-login|hpcc-backup)-/.test(id));
  expect(left.filter((id) => !group || !id.startsWith(group))).to.deep.equal([]);
  expect((await stack.state()).deployment.resources ?? []).to.deep.equal([]);
}

/** None of these, nor its base64 form, is in the state or in anything that Pulumi has printed. */
export async function expectNoneExposed(stack: Stack, secrets: Record<string, string>) {
  await stack.state();
  for (const [what, secret] of Object.entries(secrets)) {
    expect(secret, what).to.have.length.above(8);
    for (const form of [secret, btoa(secret)])
      expect(stack.transcript.includes(form), `${what} is exposed`).to.equal(false);
  }
}

export const destructive = (steps) =>
  steps.filter(({ op }) => /replace|delete/.test(op)).map(({ op, name }) => `${op} ${name}`);

export async function secretText(stack: Stack, name: string, key: string) {
  return atob((await stack.objects("secrets")).find(({ metadata }) => metadata.name === name).data[key]);
}
