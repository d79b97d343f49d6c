// What `pulumi stack output --json` gives for real stacks: today's program's, and those that a release left behind.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { isSecretSetting } from "../../../components/plan/read";
import { type Deployment, deployInProcess } from "../../components/in-process";
import { recordOf } from "../../releases/records";
import { REQUIRED } from "../../settings";

const deployments = new Map<string, Promise<Deployment>>();

/** Deploys today's program, once for each set of settings. With `code`, the stack's config is empty. */
export function deployed(settings: object = {}, from: "config" | "code" = "config"): Promise<Deployment> {
  const key = JSON.stringify([settings, from]);
  const config = Object.entries(from === "config" ? { ...REQUIRED, ...settings } : {}).map(([name, value]) => [
    `hpcc-aks:${name}`,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  const secretKeys = Object.keys(settings).flatMap((name) => (isSecretSetting(name) ? `hpcc-aks:${name}` : []));
  if (!deployments.has(key)) {
    pulumi.runtime.setAllConfig(Object.fromEntries(config), secretKeys);
    const deployment = deployInProcess({ ...settings }).finally(async () => {
      pulumi.runtime.setAllConfig({});
      // The outputs resolve just after the last resource.
      await setImmediate();
    });
    deployments.set(key, deployment);
  }
  return deployments.get(key);
}

/** A stack of release 0.1.0: its settings, and its outputs with no secret decrypted. */
export function firstRelease(name: string) {
  const { settings, state } = JSON.parse(readFileSync(recordOf("0.1.0", "stacks", `${name}.json`), "utf8"));
  const { resources } = state.deployment;
  const outputs = Object.entries(resources.find(({ type }) => type === "pulumi:pulumi:Stack").outputs);
  return {
    settings: { ...REQUIRED, ...settings },
    outputs: Object.fromEntries(outputs.map(([key, value]) => [key, Object(value).ciphertext ? "[secret]" : value])),
  };
}
