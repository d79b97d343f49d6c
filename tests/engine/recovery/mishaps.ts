// Ends a run of Pulumi badly, and then does what its user would: `pulumi up`, and any commands that it prints.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { NEWEST_HPCC } from "../../../components/chart/versions";
import { findChart } from "../../../rehearsal/charts";
import { isReady } from "../../../rehearsal/cluster/objects";
import { waitFor } from "../../../rehearsal/wait";
import type { Operation } from "../../../rehearsal/world";
import { expectRunning } from "../expectations";
import { type Stack, UP } from "../stack";

export type Mishap = "failure" | "Ctrl-C" | "Ctrl-C twice" | "kill";

async function interrupt(cli: ChildProcess, how: Mishap, noticed: Promise<void>) {
  const ended = once(cli, "exit");
  if (how === "kill") cli.kill("SIGKILL");
  else {
    cli.kill("SIGINT");
    await Promise.race([noticed, ended]);
    if (how === "Ctrl-C") return;
    cli.kill("SIGINT");
  }
  await ended;
}

/**
 * A failure takes the operation's place. An interruption comes when it has been done and Pulumi has not yet heard so.
 *
 * @returns undefined if the run never came to that operation.
 */
export async function runInto(stack: Stack, args: string[], how: Mishap, at: Operation) {
  const { rehearsal, world } = stack;
  if (how === "failure") {
    world.faults = [at];
    const result = await stack.attempt(args);
    if (world.faults.splice(0).length === 0) return result;
    expect(result.code, `it failed by itself:\n${result.output.split("Diagnostics:").pop()?.slice(0, 3000)}`).to.equal(
      0,
    );
    return undefined;
  }
  const [idle, begun] = [rehearsal.watcher, []];
  let [cli, reached]: [ChildProcess?, boolean?] = [];
  rehearsal.watcher = async ({ action, urn }, work, cancelled) => {
    const working = work();
    begun.push(working);
    const result = await working;
    if (action === at.action && urn === at.urn) {
      reached = true;
      await interrupt(cli, how, cancelled);
    }
    return result;
  };
  const result = await rehearsal.pulumi(["--non-interactive", ...args], { onStart: (child) => (cli = child) });
  rehearsal.watcher = idle;
  // Azure finishes what it was asked for, whoever still waits.
  await Promise.allSettled(begun);
  // As docs/troubleshooting.md says, for a kill that came while Pulumi wrote to its local backend.
  const attributes = join(rehearsal.folder, "state", ".pulumi", "stacks", "hpcc-aks", "dev.json.attrs");
  if (statSync(attributes).size === 0) rmSync(attributes);
  // A killed run leaves its lock, and Pulumi's own message asks for this.
  if (how !== "Ctrl-C") await stack.succeed(["cancel", "--yes"]);
  return reached ? result : undefined;
}

/** Runs `pulumi up`. If that stops, it must have touched nothing, and its commands are run as printed. Returns those. */
export async function recover(stack: Stack, ...flags: string[]): Promise<string[]> {
  const start = stack.world.log.length;
  const { code, output } = await stack.attempt([...UP, ...flags]);
  if (code === 0) return [];
  const printed = /Run these in order.*((?:\n +(?:az|node|pulumi) .*)+)/.exec(output)?.[1];
  expect(printed, `up failed, and printed no command:\n${output.split("Diagnostics:").pop()?.slice(0, 3000)}`).to.be.a(
    "string",
  );
  expect(stack.actionsSince(start).filter((action) => !action.startsWith("stopped Pod"))).to.deep.equal([]);
  const commands = printed.trim().split(/\n +/);
  for (const command of commands) {
    // The flag only saves time.
    const line = /^pulumi (up|destroy|refresh)/.test(command) ? `${command} --yes --skip-preview` : command;
    const result = await stack.rehearsal.run("sh", ["-c", line]);
    expect(result.code, `${command}\n${result.output.split("Diagnostics:").pop()?.slice(0, 3000)}`).to.equal(0);
  }
  return commands;
}

/** The state is whole and true of Azure, no data has been deleted since `start`, and HPCC runs on the stack's shares. */
export async function expectRecovered(stack: Stack, start: number) {
  const { resources } = (await stack.state()).deployment;
  const names = (test) => resources.filter(test).map(({ urn }) => urn.split("::").pop());
  expect(names((each) => each.pendingReplacement || each.delete || each.initErrors)).to.deep.equal([]);
  expect(names(() => true)).to.include.members(["hpcc-release", "hpcc-resume"]);
  const recorded = resources.filter(({ type }) => type.startsWith("azure-native:")).map(({ id }) => id.toLowerCase());
  const inAzure = stack.rehearsal.leftovers().filter((id) => id.startsWith("/"));
  expect(inAzure.sort()).to.deep.equal(recorded.sort());
  const lost = /^removed from Azure (StorageAccount|BlobContainer|FileShare)/;
  expect(stack.actionsSince(start).filter((action) => lost.test(action))).to.deep.equal([]);

  const api = await stack.rehearsal.kubernetes();
  const accounts = stack.azure.all("StorageAccount").map(({ body }) => body.accountName);
  const volumes = await api.list("/api/v1/persistentvolumes");
  expect([...new Set(volumes.map(({ spec }) => spec.csi.volumeAttributes.storageAccount))]).to.have.members(accounts);
  expect(await stack.objects("persistentvolumeclaims")).to.have.length(7);
  if (!findChart(NEWEST_HPCC)) return;
  expect(Object.entries(await replicas(stack)).filter(([, count]) => count === 0)).to.deep.equal([]);
  // The last step may delete an old pool, whose pods then move.
  await waitFor(
    () => `the pods:\n${stack.rehearsal.clusters.obstacles().join("\n")}`,
    async () => (await stack.objects("pods")).every((pod) => !pod.metadata.deletionTimestamp && isReady(pod)),
  );
  await expectRunning(stack);
}

/** By the path of each of HPCC's Deployments and StatefulSets. */
export async function replicas(stack: Stack): Promise<Record<string, number>> {
  const api = await stack.rehearsal.kubernetes();
  const counts = {};
  for (const kind of ["deployments", "statefulsets"]) {
    const path = `/apis/apps/v1/namespaces/hpcc/${kind}`;
    for (const { metadata, spec } of await api.list(path)) counts[`${path}/${metadata.name}`] = spec.replicas;
  }
  return counts;
}
