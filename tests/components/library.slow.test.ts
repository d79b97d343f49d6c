// What a program of the user's own can give to `deploy` and the components, and get from them.
import { readFileSync } from "node:fs";
import { Provider } from "@pulumi/azure-native/provider";
import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { AksCluster, deploy, ExternalStorage, HpccBackup, HpccRelease, planDeployment, Vnet } from "../../components";
import { readCheckpoint } from "../../components/state/checkpoint";
import { PERSON } from "../../rehearsal/world";
import { DNS_ZONE, REQUIRED, THEIR_SHARE, THEIR_SUBNET, THEIRS } from "../settings";
import { DEPLOYMENTS } from "./deployments";
import { type Deployment, deployInProcess } from "./in-process";
import { snapshotFile, snapshotOf } from "./snapshot";

const mapValues = (map, change) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));
const running = (program, settings = {}, earlier?: Deployment) => deployInProcess(settings, earlier, { run: program });
const failureOf = (run: Promise<unknown>) => run.then(() => "It did not fail.", String);

describe("deploy in a program", () => {
  for (const name of ["everything", "brought-along"]) {
    it(`makes the same ${name} deployment when each setting is an Output`, async () => {
      const deployment = await running((config) => deploy(mapValues(config, pulumi.output)), DEPLOYMENTS[name]);
      expect(snapshotOf(deployment)).to.equal(readFileSync(snapshotFile(name), "utf8"));
    });
  }

  it("hides a secret Output, or a map that holds one, as it hides a setting given with --secret", async () => {
    const secrets = {
      extra_tags: { project: pulumi.secret("codename-heron") },
      helm_values: pulumi.secret({ global: { busybox: "private/busybox:1" } }),
    };
    const deployment = await running(() => deploy({ ...REQUIRED, ...secrets }));
    expect(deployment.find("aks-group").marked.tags.secret).to.include({ project: "codename-heron" });
    expect(deployment.find("hpcc-release").marked.values.secret.global.secret).to.include({
      busybox: "private/busybox:1",
    });
  });

  it("checks an Output's value, and does not show a secret one", async () => {
    const failure = await failureOf(running(() => deploy({ ...REQUIRED, key_vault_id: pulumi.secret("my-vault") })));
    expect(failure).to.include("key_vault_id: Give the resource id of a key vault").and.not.include("my-vault");
  });

  it("gives the components and their children, which are no stack outputs", async () => {
    let components;
    const { outputs } = await running(
      async (config) => {
        const deployment = await deploy(config);
        components = deployment.components;
        return deployment;
      },
      { ...DEPLOYMENTS.everything, backup: { time: "12:00" }, landing_zones: { inbox: {} } },
    );
    expect(outputs).to.have.property("eclwatch_url");
    expect(outputs).to.not.have.property("components");
    const { vnet, storage, zones, aks, hpcc, repository } = components;
    const children = {
      "vnet-network": vnet.network,
      "vnet-private": vnet.nodeSubnet,
      "vnet-public": vnet.publicSubnet,
      "vnet-routes": vnet.routeTable,
      "vnet-nat": vnet.natGateway,
      "storage-data-2": storage.accounts["data-2"],
      "zones-inbox-account": zones.accounts.inbox,
      "repository-account": repository.account,
      "repository-container": repository.container,
      "aks-cluster": aks.cluster,
      "aks-cluster-identity": aks.identity,
      "aks-cert-manager": aks.certManager,
      "aks-logs": aks.logWorkspace,
      "hpcc-release": hpcc.release,
      "hpcc-mydropzone-claim": hpcc.claims["hpcc-mydropzone"],
      "hpcc-queries-address": hpcc.publicAddresses[1],
      "hpcc-eclwatch-record": hpcc.dnsRecords[0],
    };
    expect(Object.values(children).map((child) => child?.__name)).to.deep.equal(Object.keys(children));
    expect(aks.agentPools.big.__name).to.match(/^aks-pool-big/);
  });

  it("gives its parent and providers to every resource and lookup", async () => {
    const [lookups, made] = [[], []];
    let provider, parent;
    const { invoke } = pulumi.runtime;
    const settings = { ...DEPLOYMENTS.everything, backup: { time: "12:00" }, landing_zones: { inbox: {} } };
    await running(async (config) => {
      provider = new Provider("theirs");
      parent = new pulumi.ComponentResource("my:index:Platform", "platform");
      const noted = ({ resource, type }) => void made.push({ resource, type });
      const spy = (token, args, opts, ...rest) => {
        if (token.startsWith("azure-native:")) lookups.push([token, opts.provider ?? opts.parent?.getProvider(token)]);
        return invoke(token, args, opts, ...rest);
      };
      Object.assign(pulumi.runtime, { invoke: spy });
      return deploy(config, { parent, providers: [provider], transformations: [noted] });
    }, settings).finally(() => Object.assign(pulumi.runtime, { invoke }));
    expect(lookups.map(([token]) => token)).to.include("azure-native:dns:getZone");
    expect(lookups.filter(([, used]) => used !== provider).map(([token]) => token)).to.deep.equal([]);
    const inAzure = made.filter(({ type }) => type.startsWith("azure-native:"));
    expect(inAzure.some(({ resource }) => resource.__name.startsWith("aks-owner-"))).to.equal(true);
    expect(inAzure.filter(({ resource, type }) => resource.getProvider(type) !== provider)).to.have.length(0);
    const urns = await Promise.all(made.map(({ resource }) => resource.urn.promise()));
    const isBelow = (resource) => resource === parent || (resource && isBelow(resource.__parentResource));
    expect(urns.filter((_urn, index) => !isBelow(made[index].resource))).to.deep.equal([]);
  });

  it("finds its unfinished work below a parent too", () => {
    const urn = "urn:pulumi:dev::mine::my:index:Platform$hpcc:azure:Vnet$azure-native:network:Subnet::vnet-private";
    const pending = { type: "creating", resource: { urn, type: "azure-native:network:Subnet" } };
    expect(readCheckpoint({ deployment: { pending_operations: [pending] } }).pendingCreates).to.have.length(1);
  });
});

describe("components that a program puts together", () => {
  const { pools, thors } = planDeployment(REQUIRED).capacity;
  const VAULT = `${THEIRS}/Microsoft.KeyVault/vaults/team`;
  const THERE = { ...DNS_ZONE, key_vault_id: VAULT };

  /** @param late Wraps each argument that may be an Output. */
  const program =
    (late = (value) => value) =>
    async () => {
      const each = (map) => mapValues(map, late);
      const site = each({ location: "eastus2", namePrefix: "my-team", tags: { team: late("data"), service: "x" } });
      const zone = each({
        name: DNS_ZONE.aks_dns_zone_name,
        resourceGroupName: DNS_ZONE.aks_dns_zone_resource_group_name,
      });
      const ranges = ["203.0.113.7/32"];
      const credentials = each({ username: "robot", password: "token" });
      const vnet = new Vnet("vnet", { ...site, natGateway: true, cidr: late("10.2.0.0/20") });
      const { volumes } = new ExternalStorage("storage", {
        ...site,
        ...each({
          replication: "LRS",
          allowedRanges: [late("198.51.100.8/31")],
          allowedSubnetIds: [vnet.publicSubnetId],
        }),
        subnetId: vnet.nodeSubnetId,
      });
      const aks = new AksCluster("aks", {
        ...site,
        ...each({ kubernetesVersion: "1.35", tier: "Standard", kubeloginMode: "spn", daliDrainMinutes: 90 }),
        ...each({ certManagerChart: "https://charts.example.com", maintenanceWindow: { day: "Monday" } }),
        network: {
          subnetId: vnet.nodeSubnetId,
          routeTableId: vnet.routeTableId,
          ...each({ serviceCidr: "172.21.0.0/16", policy: "cilium", outbound: "natGateway" }),
        },
        api: each({
          hostName: "api",
          allowedRanges: [...ranges.map(late), pulumi.interpolate`${vnet.egressAddress}/32`],
        }),
        pools,
        deployer: { objectId: PERSON, type: "User" },
        acme: { zone, ...each({ email: "jane@example.com", issuer: "letsencrypt" }) },
        certManagerRegistry: { path: late("registry.example.com/jetstack"), credentials },
        schedule: each({ days: ["Monday"], stop: { hour: 19, minute: 30 }, timeZone: "UTC" }),
        monitoring: { namespace: late("hpcc") },
        dnsForwarding: { [DNS_ZONE.aks_dns_zone_name]: late([late("10.50.8.4")]) },
      });
      new HpccRelease("hpcc", {
        ...each({ allowedRanges: ranges.map(late), thors, pools, debug: true, dataGb: 200, recordName: "watch" }),
        values: late({ global: { busybox: late("busybox:1.37") } }),
        secretValues: true,
        codeSecurity: true,
        roxie: true,
        cluster: aks.access,
        tlsIssuer: aks.tlsIssuer,
        storage: { volumes },
        tags: site.tags,
        dnsZone: zone,
        login: each({ username: "jdoe", keyVaultId: VAULT }),
        chart: each({ chart: "hpcc", repository: "https://charts.example.com", version: "9.4.4" }),
        image: { ...each({ root: "registry.example.com/team", name: "platform-core" }), credentials },
        git: each({ username: "builder", token: "git-token" }),
        eclSecrets: { billing: late({ token: late("billing-token") }) },
      });
      return {};
    };

  it("make the same resources from Outputs and from promises as from plain values", async () => {
    const plain = snapshotOf(await running(program(), THERE));
    expect(plain).to.include("my-team-10-2-0-0-20").and.include("dns01RecursiveNameservers");
    const promised = (value) => Promise.resolve(value);
    for (const late of [pulumi.output, promised])
      expect(snapshotOf(await running(program(late), THERE))).to.equal(plain);
  });

  it("keep a default in place of a value that is given as undefined", async () => {
    const deployment = await running(
      async () => {
        const { aks, storage } = (await deploy({ ...REQUIRED, components: "vnet,storage,aks" })).components;
        const { volumes } = storage;
        const repository = { accountId: `${THEIRS}/Microsoft.Storage/storageAccounts/files`, password: "secret" };
        const schedule = { time: undefined, keepDays: undefined };
        new HpccBackup("mine", { cluster: aks, volumes, hpccVersion: "10.6.12", repository, schedule });
        new HpccRelease("hpcc", {
          cluster: aks.access,
          storage: { volumes },
          allowedRanges: ["203.0.113.7/32"],
          login: { username: "jdoe" },
          services: { dali: undefined },
        });
        return {};
      },
      { landing_zones: { feed: { existing: THEIR_SHARE } } },
    );
    const { schedule, jobTemplate } = deployment.find("mine-backup-job").inputs.spec;
    expect(schedule).to.equal("0 2 * * *");
    expect(jobTemplate.spec.template.spec.containers[0].env).to.deep.include({ name: "KEEP_DAYS", value: "30" });
    expect(deployment.values.dali[0].resources.memory).to.equal("2048Mi");
  });

  describe("name their arguments in an error", () => {
    const [location, subnetId] = [REQUIRED.aks_azure_region, THEIR_SUBNET];
    const cluster = {
      location,
      network: { subnetId },
      api: { allowedRanges: ["203.0.113.7/32"] },
      pools: [pools[0]],
      deployer: { objectId: PERSON, type: "User" },
      kubernetesVersion: "1.35",
    };

    async function refusalOf(Component, args, edit) {
      const making = (all) => async () => (new Component("mine", all), {});
      const there = { cluster_subnet_id: subnetId };
      return failureOf(running(making({ ...args, ...edit }), there, await running(making(args), there)));
    }

    it("for the storage's replication", async () => {
      const refusal = await refusalOf(ExternalStorage, { location, subnetId }, { replication: "LRS" });
      expect(refusal).to.match(/Error: replication: \w+ is Standard_ZRS/);
    });

    it("for Kubernetes' version", async () => {
      expect(await refusalOf(AksCluster, cluster, { kubernetesVersion: "1.37" })).to.include(
        'kubernetesVersion = "1.37"',
      );
    });

    it("for the system pool", async () => {
      expect(await refusalOf(AksCluster, cluster, { pools: [{ ...pools[0], maxPods: 60 }] }))
        .to.include("pools[0].maxPods (50 to 60)")
        .and.include("without the AksCluster");
    });

    it("where deploy names its settings", async () => {
      const settings = { components: "vnet,aks" };
      expect(
        await failureOf(
          deployInProcess({ ...settings, system_node_pool_max_pods: 60 }, await deployInProcess(settings)),
        ),
      )
        .to.include("system_node_pool_max_pods (50 to 60)")
        .and.include("components set to vnet,storage");
    });
  });
});
