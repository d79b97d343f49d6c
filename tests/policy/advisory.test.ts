import { casesOf } from "./cases";
import { NOT_YET, resource } from "./support";

const system = (props) => ({ agentPoolProfiles: [{ name: "system", mode: "System", count: NOT_YET, ...props }] });
const pool = (props) => resource("AgentPool", { agentPoolName: "thor", mode: "User", ...props });
const scaling = (minCount, maxCount = 9) => ({ enableAutoScaling: true, minCount, maxCount });

describe("the advisory rule", () => {
  describe("for a cluster's switches", () => {
    const SWITCHES = {
      "container-insights": [{ addonProfiles: { omsAgent: { enabled: true } } }, /aks_logging_monitoring_enabled/],
      "azure-policy-add-on": [{ addonProfiles: { azurepolicy: { enabled: true } } }, /azurepolicy/],
      "defender-for-containers": [
        { securityProfile: { defender: { securityMonitoring: { enabled: true } } } },
        /defender/,
      ],
      "uptime-sla": [{ sku: { tier: "Standard" } }, /cluster_sku_tier/],
    } as const;
    for (const [rule, [on, remedy]] of Object.entries(SWITCHES)) {
      const { passes, fails } = casesOf(rule, "ManagedCluster");
      passes("when on", on);
      fails("when off", JSON.parse(JSON.stringify(on).replace("true", "false").replace("Standard", "Free")), remedy);
      fails("when not stated", {}, remedy);
    }
  });

  describe("for pools", () => {
    const zones = casesOf("availability-zones", "ManagedCluster");
    zones.passes("several zones", system({ availabilityZones: ["1", "2"] }));
    zones.fails("no zone", system({}), /system.*availability_zones/);
    zones.fails("one zone", pool({ availabilityZones: ["1"] }), /thor/);

    const disks = casesOf("ephemeral-os-disks", "ManagedCluster");
    disks.passes("a local disk", pool({ osDiskType: "Ephemeral" }));
    disks.fails("a managed disk", pool({ osDiskType: "Managed" }), /disk_type/);
    disks.fails("a system pool that does not say", system({}), /osDiskType/);

    const systemNodes = casesOf("system-node-count", "ManagedCluster");
    systemNodes.passes("three nodes", system(scaling(3)));
    systemNodes.passes("two, if that is the house's minimum", system(scaling(2)), { minimum: 2 });
    systemNodes.passes("a user pool", pool(scaling(1)));
    systemNodes.fails("two nodes", system(scaling(2)), /system_node_pool_auto_scaling_min_nodes to 3/);
    systemNodes.fails("no number", system({}), /fewer than 3/);

    const userNodes = casesOf("user-node-count", "ManagedCluster");
    userNodes.passes("three fixed nodes", pool({ count: 3 }));
    userNodes.passes("a pool that scales to zero", pool(scaling(0)));
    userNodes.passes("the system pool", system(scaling(1)));
    userNodes.fails("one node", pool(scaling(1)), /min_count of 3/);

    const sizes = casesOf("current-vm-sizes", "ManagedCluster");
    sizes.passes("a current size", pool({ vmSize: "Standard_D4ds_v6" }));
    sizes.passes("a size newer than the table", pool({ vmSize: "Standard_D4ds_v99" }));
    sizes.fails("the B series", pool({ vmSize: "standard_b4ms" }), /retires on.*Standard_D4ds_v6.*aks_node_size/);
    sizes.fails("no size", system({}), /system_node_pool_vm_size/);
  });

  describe("for Kubernetes versions", () => {
    const { passes, fails } = casesOf("supported-kubernetes", "ManagedCluster");
    passes("one in support", { kubernetesVersion: "1.99.3" }, { supportEnds: { "1.99": "9999-12" } });
    fails("one whose support has ended", { kubernetesVersion: "1.36" }, /"1\.36"/, {
      supportEnds: { "1.36": "2020-01" },
    });
    fails("one before the calendar", { kubernetesVersion: "1.29" }, /kubernetes_version/);
    fails("none", {}, /not set/);
  });

  describe("for the peak of vCPUs", () => {
    const { passes, fails } = casesOf("peak-vcpus");
    const small = { name: "system", mode: "System", vmSize: "Standard_D4ds_v6", ...scaling(2, 3) };
    const large = { name: "thor", mode: "User", vmSize: "Standard_E16ds_v5", ...scaling(0, 8) };
    const cluster = (...agentPoolProfiles) => resource("ManagedCluster", { agentPoolProfiles });
    const unlisted = [pool({ vmSize: "Standard_X1", count: 2 })];
    passes("a peak at the ceiling", [cluster(small), pool(large)], { ceiling: 140 });
    passes("a pool that a refresh also put in the cluster", [cluster(small, large), pool(large)], { ceiling: 140 });
    fails("a peak over it", [cluster(small), pool(large)], /140 vCPUs \(system 12, thor 128\).*of 128.*thor_max_jobs/);
    fails("pools written in the cluster alone", [cluster(small, large)], /140 vCPUs/);
    fails("a size that it cannot count", unlisted, /coresBySize/);
    fails("a configured size", unlisted, /200 vCPUs/, { coresBySize: { Standard_X1: 100 } });
  });

  describe("for logs", () => {
    const { passes, fails } = casesOf("control-plane-logs");
    const cluster = resource("ManagedCluster");
    const PLATFORM = ["guard", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "cluster-autoscaler"];
    const logging = (categories: string[], of = cluster) => {
      const on = (category) => ({ category, enabled: true });
      const props = { logs: categories.map(on), metrics: [on("AllMetrics")] };
      return [cluster, resource("DiagnosticSetting", props, { links: { resourceUri: [of] } })];
    };
    passes("every category", logging([...PLATFORM, "kube-audit-admin"]));
    fails("no audit", logging(PLATFORM), /Nothing collects kube-audit-admin\. Set aks_logging_monitoring_enabled/);
    fails("the audit of reads", logging([...PLATFORM, "kube-audit-admin", "kube-audit"]), /every read/);
    fails("another resource's logs", logging([...PLATFORM, "kube-audit-admin"], resource("Vault")), /Nothing/);
  });

  describe("for Defender on storage", () => {
    const { passes, fails } = casesOf("defender-for-storage");
    const account = resource("StorageAccount", {}, { name: "data" });
    const on = { isEnabled: true };
    const defended = (properties) => [
      account,
      resource("DefenderForStorage", { properties }, { links: { resourceId: [account] } }),
    ];
    passes("both scans", defended({ ...on, malwareScanning: { onUpload: on }, sensitiveDataDiscovery: on }));
    fails("one scan", defended({ ...on, sensitiveDataDiscovery: on }), /for data\./);
    fails("none", [account], /DefenderForStorage/);
  });
});
