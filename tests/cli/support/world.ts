// A machine whose only tools are stand-ins, and whose only services are on loopback.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { mock } from "node:test";
import tls from "node:tls";
import { Azure, CLUSTER_ID, SUBSCRIPTION, TOKEN } from "./azure";
import { EclWatch } from "./eclwatch";
import { CLUSTER_TOKEN, Kubernetes } from "./kubernetes";
import { REQUIRED, useScratch } from "./scratch";

const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

export function useWorld() {
  const scratch = useScratch();
  const world = {
    scratch,
    azure: undefined as Azure,
    kubernetes: undefined as Kubernetes,
    eclWatch: undefined as EclWatch,
    options: { cwd: "", timeout: 60 },
    settings: {},
    outputs: {},

    /** A program that prints the first reply whose shell pattern matches its arguments. An Error makes it fail. */
    install(tool: string, replies: Record<string, unknown>) {
      const cases = Object.entries(replies).map(([pattern, reply]) =>
        reply instanceof Error
          ? `${pattern}) echo ${quoted(reply.message)} >&2; exit 1;;`
          : `${pattern}) printf %s ${quoted(typeof reply === "string" ? reply : JSON.stringify(reply))};;`,
      );
      const log = `echo "$*" >> ${quoted(join(scratch.folder, `${tool}.log`))}`;
      scratch.write(tool, `#!/bin/sh\n${log}\ncase "$*" in\n${cases.join("\n")}\nesac\n`, 0o755);
    },
    uninstall: (tool: string) => rmSync(join(scratch.folder, tool)),

    /** Adds to the stack's config and outputs. */
    stack(settings: object, outputs: object = {}) {
      const config = Object.entries(Object.assign(world.settings, settings)).map(([name, value]) => [
        name.includes(":") ? name : `hpcc-aks:${name}`,
        typeof value === "string" ? { value, secret: false } : { objectValue: value, secret: false },
      ]);
      world.install("pulumi", {
        "*--show-name*": "dev",
        "config*": Object.fromEntries(config),
        "stack?output*": Object.assign(world.outputs, outputs),
      });
    },
    deploy(settings: object = {}, outputs: object = {}) {
      world.stack(settings, {
        cluster_id: CLUSTER_ID,
        kubeconfig: world.kubernetes.kubeconfig,
        storage_resource_group_name: "hpcc-storage",
        eclwatch_url: world.eclWatch.url,
        admin_username: "jdoe",
        admin_password: "pässword",
        hpcc_namespace: "hpcc",
        tls_issuer: "selfsigned",
        ...outputs,
      });
    },
  };

  beforeEach(async () => {
    Object.assign(world, { azure: new Azure(), kubernetes: new Kubernetes(), eclWatch: new EclWatch() });
    Object.assign(world, { settings: {}, outputs: {}, options: { cwd: scratch.folder, timeout: 60 } });
    await Promise.all([world.azure.start(), world.kubernetes.start(), world.eclWatch.start()]);
    world.kubernetes.secrets["eclwatch-public-eclwatch-tls"] = world.eclWatch.identity.cert;

    for (const name of Object.keys(process.env)) if (/^(ARM|HPCC_AKS)_|_proxy$/i.test(name)) delete process.env[name];
    Object.assign(process.env, { PATH: scratch.folder, HPCC_AKS_DEPLOYER_IP: "203.0.113.8" });
    // Azure's certificate stands for the public authorities.
    const { createSecureContext } = tls;
    mock.method(tls, "createSecureContext", (options: tls.SecureContextOptions) =>
      createSecureContext({ ...options, ca: options.ca ?? world.azure.identity.cert }),
    );

    world.stack(REQUIRED);
    world.install("node", {});
    world.install("kubelogin", { "get-token*": { status: { token: CLUSTER_TOKEN } } });
    world.install("az", {
      "account?get-access-token*": { accessToken: TOKEN, subscription: SUBSCRIPTION },
      "cloud?show*": { endpoints: { resourceManager: `${world.azure.url}/` } },
    });
  });
  afterEach(() => [world.azure, world.kubernetes, world.eclWatch].forEach((server) => server.close()));
  return world;
}
