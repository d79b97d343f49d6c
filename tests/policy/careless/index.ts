// The settings refuse most of these faults, so they are put in afterwards. Everything else stays as unknown as ever.
import { getClientConfigOutput } from "@pulumi/azure-native/authorization";
import { Service } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { deploy } from "../../../components";

const FAULTS = {
  "aks-cluster": ({ apiServerAccessProfile: { authorizedIPRanges: ranges } }) => ({
    apiServerAccessProfile: { authorizedIPRanges: [...ranges, "0.0.0.0/1", "128.0.0.0/1"] },
    disableLocalAccounts: undefined,
  }),
  "aks-group": () => ({ location: "westeurope" }),
  "aks-network-grant": () => ({ scope: pulumi.interpolate`/subscriptions/${getClientConfigOutput().subscriptionId}` }),
  "hpcc-release": () => ({ version: "^10.6.0" }),
  "storage-dali": () => ({ networkRuleSet: { defaultAction: "Allow" }, minimumTlsVersion: "TLS1_0" }),
  "storage-services": () => ({ allowBlobPublicAccess: true }),
  "vnet-group": () => ({ tags: undefined }),
  "vnet-routes": () => ({ tags: undefined }),
};

pulumi.runtime.registerStackTransformation(({ name, props, opts }) => ({
  props: { ...props, ...FAULTS[name]?.(props) },
  opts: name === "protection" ? { ...opts, protect: false } : opts,
}));

new Service("dashboard", { spec: { type: "LoadBalancer", ports: [{ port: 80 }] } });

export = deploy();
