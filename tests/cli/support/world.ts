// A machine whose only tools are stand-ins, and whose only services are on loopback.
import dns from "node:dns";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { mock } from "node:test";
import tls from "node:tls";
import { isSecretSetting } from "../../../components/plan/read";
import { Azure, CLUSTER_ID, SUBSCRIPTION, TOKEN } from "./azure";
import { EclWatch } from "./eclwatch";
import { CLUSTER_TOKEN, Kubernetes } from "./kubernetes";
import { deployed } from "./program";
import { REQUIRED, useScratch } from "./scratch";
import { certificate } from "./server";

const SECRETS = ["kubeconfig", "admin_password"];

const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

export function useWorld() {
  let byDefault;
  before(async () => (byDefault = await deployed()));
  const scratch = useScratch();
  const world = {
    scratch,
    azure: undefined as Azure,
    kubernetes: undefined as Kubernetes,
    eclWatch: undefined as EclWatch,
    options: { cwd: "", timeout: 60 },
    settings: {},
    outputs: undefined,
    /** They come before the stack's own. */
    pulumiReplies: {},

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
        { [typeof value === "string" ? "value" : "objectValue"]: value, secret: isSecretSetting(name) },
      ]);
      world.install("pulumi", {
        ...world.pulumiReplies,
        "*--show-name*": "dev",
        "config*": Object.fromEntries(config),
        "stack?output*--show-secrets*": Object.assign(world.outputs, outputs),
        "stack?output*": Object.fromEntries(
          Object.entries(world.outputs).map(([name, value]) => [
            name,
            value && SECRETS.includes(name) ? "[secret]" : value,
          ]),
        ),
      });
    },

    /** Makes the servers what Helm's values ask for, and gives the stack these outputs, turned towards the servers. */
    deploy({ outputs, values } = byDefault) {
      const { eclWatch, kubernetes } = world;
      const [esp] = values.esp;
      const hostName = `${esp.name}.${values.certificates.issuers.public.domain}`;
      eclWatch.serve(certificate(hostName, hostName));
      kubernetes.secrets = { [`${esp.application}-public-${esp.name}-tls`]: eclWatch.identity.cert };
      eclWatch.login = esp.auth === "none" ? undefined : `jdoe:${outputs.admin_password ?? "pässword"}`;
      const targets = { hthor: values.eclagent, thor: values.thor, roxie: values.roxie };
      eclWatch.engines = Object.fromEntries(
        Object.entries(targets).flatMap(([type, entries]) =>
          entries.map(({ name }) => [name, { type, states: [...(type === "thor" ? ["blocked"] : []), "completed"] }]),
        ),
      );
      world.outputs = outputs;
      world.rename(outputs.cluster_id, CLUSTER_ID);
      world.rename(outputs.cluster_resource_group_name, "hpcc-aks");
      world.rename(outputs.eclwatch_url, eclWatch.url);
      world.stack({}, { kubeconfig: kubernetes.kubeconfigFrom(byDefault.outputs.kubeconfig) });
    },

    /** Deploys today's program. With `code`, the stack's config stays empty. */
    async deployWith(settings: object, from: "config" | "code" = "config") {
      world.settings = from === "config" ? { ...REQUIRED, ...settings } : {};
      world.deploy(await deployed(settings, from));
    },

    /** From now on no deadline passes by the clock. The function that it returns makes all that are set pass. */
    holdDeadlines() {
      const controllers: AbortController[] = [];
      mock.method(AbortSignal, "timeout", () => controllers[controllers.push(new AbortController()) - 1].signal);
      return () => controllers.forEach((each) => each.abort(new DOMException("Time is up.", "TimeoutError")));
    },

    /** Replaces a text wherever the outputs hold it. */
    rename(from: string, to: string) {
      world.outputs = JSON.parse(JSON.stringify(world.outputs).replaceAll(from, to));
      world.stack({});
    },
  };

  beforeEach(async () => {
    Object.assign(world, { azure: new Azure(), kubernetes: new Kubernetes(), eclWatch: new EclWatch() });
    Object.assign(world, {
      settings: {},
      outputs: {},
      pulumiReplies: {},
      options: { cwd: scratch.folder, timeout: 60 },
    });
    await Promise.all([world.azure.start(), world.kubernetes.start(), world.eclWatch.start()]);

    for (const name of Object.keys(process.env)) if (/^(ARM|HPCC_AKS)_|_proxy$/i.test(name)) delete process.env[name];
    Object.assign(process.env, { PATH: scratch.folder, HPCC_AKS_DEPLOYER_IP: "203.0.113.8" });
    const { lookup } = dns;
    mock.method(dns, "lookup", (host: string, ...rest) =>
      host === "127.0.0.1"
        ? Reflect.apply(lookup, dns, [host, ...rest])
        : rest.at(-1)(new Error(`Only a proxy knows ${host}.`)),
    );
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
