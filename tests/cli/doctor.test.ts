import { expect } from "chai";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { doctor } from "../../cli/doctor/command";
import { armError, FAMILY, sku } from "./support/azure";
import { REQUIRED } from "./support/scratch";
import { SILENCE } from "./support/server";
import { useWorld } from "./support/world";

const ZONE = { aks_dns_zone_name: "hpcc.example.com", aks_dns_zone_resource_group_name: "dns" };
/** 12 vCPUs idle, 32 at the peak and 44 in an upgrade. */
const SIZED = {
  system_node_pool_auto_scaling_max_nodes: "3",
  node_pools: { serv: { role: "services", max_count: 3 } },
};

describe("hpcc-aks doctor", () => {
  const world = useWorld();
  /** The messages of each status, by check. */
  const run = async (options = {}) => {
    const { json, exitCode } = await doctor({ ...world.options, ...options });
    const found: Record<string, Record<string, string>> = { ok: {}, warning: {}, failed: {}, skipped: {} };
    for (const { check, status, message } of (json as { checks: Record<string, string>[] }).checks) {
      found[status][check] = (found[status][check] ?? "") + message;
    }
    return { ok: found.ok, warning: found.warning, failed: found.failed, skipped: found.skipped, exitCode };
  };

  it("passes a sound subscription, and only reads from it", async () => {
    world.stack({ ...ZONE, aks_admin_email: "jane@acme.test", "azure-native:subscriptionId": "chosen" });
    const { failed, warning, skipped, exitCode } = await run();
    expect({ failed, warning, exitCode }).to.deep.equal({ failed: {}, warning: {}, exitCode: 0 });
    expect(skipped).to.have.keys("power_state");
    expect([...new Set(world.azure.requests.map(({ method }) => method))]).to.deep.equal(["GET"]);
    expect(readFileSync(join(world.scratch.folder, "az.log"), "utf8")).to.include("--subscription=chosen");
  });

  it("reports all failures together", async () => {
    world.stack({ ...ZONE, kubernetes_version: "1.33", aks_schedule: { stop: "19:00" }, storage_lz_gb: "0" });
    world.uninstall("kubelogin");
    Object.assign(world.azure, {
      roles: [{ name: "Contributor" }],
      unregistered: ["Microsoft.Logic", "Microsoft.Monitor"],
      zones: [],
      skus: [
        sku("Standard_D4ds_v6", 4, { restrictions: [{ type: "Location", reasonCode: "NotAvailableForSubscription" }] }),
      ],
    });
    const { failed, exitCode } = await run();
    expect(exitCode).to.equal(1);
    expect(failed.tools).to.include("kubelogin is not on the PATH");
    expect(failed.settings).to.include("storage_lz_gb");
    expect(failed.permissions).to.include("has Contributor").and.include("roleAssignments/write");
    expect(failed.providers).to.include("--namespace Microsoft.Logic").and.not.include("Monitor");
    expect(failed.vm_sizes).to.include("NotAvailableForSubscription");
    expect(failed.kubernetes_version).to.include("one of 1.35, 1.36.");
    expect(failed.dns_zone).to.include("holds no DNS zone hpcc.example.com");
  });

  it("reports a 10-core quota before anything is created", async () => {
    world.stack(SIZED);
    world.azure.usages.cores.limit = 10;
    const { failed } = await run();
    expect(failed).to.have.keys("quota");
    expect(failed.quota).to.match(/\(cores\) in eastus: 10 of 10 .* needs 12 idle.*fail halfway.*a limit of 44/);
  });

  it("counts the vCPUs of the stack's running cluster as its own", async () => {
    world.azure.usages[FAMILY] = { used: 20, limit: 48 };
    world.stack(SIZED);
    expect((await run()).failed.quota)
      .to.include("28 of 48")
      .and.include("Jobs would wait");
    world.deploy();
    expect((await run()).warning.quota)
      .to.include("40 of 48")
      .and.include("An upgrade at full size would fail");
    world.azure.cluster.powerState.code = "Stopped";
    const { failed } = await run();
    expect(failed.quota).to.include("28 of 48");
    expect(failed.power_state).to.include("hpcc-aks start");
  });

  it("checks spot nodes against their own quota, and in their zones", async () => {
    world.stack({ ...SIZED, thor_spot: "true" });
    world.azure.skus = [
      sku("Standard_D4ds_v6", 4, { restrictions: [{ type: "Zone", restrictionInfo: { zones: ["2"] } }] }),
    ];
    const { failed, ok } = await run();
    expect(failed.quota).to.match(/lowPriorityCores.*8 at its peak/);
    expect(ok.quota).to.match(/\(cores\).*24 at its peak/);
    expect(failed.vm_sizes).to.include("(pool thor) is not available in zone 2").and.not.include("system");
  });

  it("tells a deployer whose address has changed the way back in", async () => {
    world.deploy();
    expect((await run()).failed).to.deep.equal({});
    process.env.HPCC_AKS_DEPLOYER_IP = "198.51.100.7";
    expect((await run()).failed.address)
      .to.include("198.51.100.7, is not on the Kubernetes API's allow-list")
      .and.include("--name hpcc --api-server-authorized-ip-ranges 203.0.113.8/32,198.51.100.7/32");
  });

  it("sees that the settings would shut this machine out", async () => {
    world.stack({ detect_admin_ip: "false", aks_admin_ip_cidr_map: { office: "198.51.100.0/24" } });
    expect((await run()).failed.address).to.include("would shut out this machine's address, 203.0.113.8");
  });

  it("refuses to skip a Kubernetes version", async () => {
    world.deploy();
    world.azure.cluster.currentKubernetesVersion = "1.34.1";
    expect((await run()).failed.kubernetes_version).to.include("one minor version at a time");
  });

  it("adds roles up, and warns of a condition and of another identity", async () => {
    world.azure.roles = [{ name: "Contributor" }, { name: "UserAccessAdministrator" }];
    expect((await run()).ok.permissions).to.include("Contributor, UserAccessAdministrator");
    world.azure.roles[1].condition = "(some roles only)";
    process.env.ARM_CLIENT_ID = "pipeline";
    expect((await run()).warning).to.have.keys("permissions", "sign_in");
  });

  it("waits out throttling, and reports a refusal or silence on its own check", async () => {
    let throttled = 0;
    world.azure.intercept = ({ url: { pathname: path } }) => {
      if (path.endsWith("/usages") && throttled++ < 2) return armError(429, "TooManyRequests", "Slow down.");
      if (path.endsWith("/Microsoft.Storage")) return armError(429, "TooManyRequests", "Slow down.");
      if (path.endsWith("/roleAssignments")) return armError(403, "AuthorizationFailed", "No.");
      return path.endsWith("/kubernetesVersions") ? SILENCE : undefined;
    };
    const { failed } = await run({ timeout: 3 });
    expect(failed).to.have.keys("providers", "permissions", "kubernetes_version");
    expect(failed.providers).to.include("throttling");
    expect(failed.permissions).to.equal("AuthorizationFailed: No.");
    expect(failed.kubernetes_version).to.include("--timeout");
  });

  it("asks Azure nothing without a sign-in", async () => {
    world.install("az", { version: "", "*": new Error("ERROR: Please run 'az login' to setup account.") });
    const { failed, skipped } = await run();
    expect(failed).to.deep.equal({ sign_in: "az failed: Please run 'az login' to setup account." });
    expect(skipped).to.include.keys("permissions", "quota");
    expect(world.azure.requests).to.have.length(0);
  });

  it("goes on from the stack's file without Pulumi, and skips what a faulty setting hides", async () => {
    world.uninstall("pulumi");
    world.scratch.write("Pulumi.dev.yaml", stringify({ config: { ...REQUIRED, kubernetes_version: "new" } }));
    const { failed, ok, skipped } = await run();
    expect(failed).to.have.keys("tools", "stack", "settings");
    expect(ok).to.include.keys("quota");
    expect(skipped.kubernetes_version).to.include("a setting that has a fault");
  });
});
