import { at, listAt } from "../../components/chart/reading";
import { CLUSTER } from "../reading/kinds";
import { dependentsByProperty, ofKind, readResource } from "../reading/resource";
import { stackPolicy } from "../reading/rule";

const WANTED = [
  "kube-audit-admin",
  "guard",
  "kube-apiserver",
  "kube-controller-manager",
  "kube-scheduler",
  "cluster-autoscaler",
  "AllMetrics",
];

export const controlPlaneLogs = stackPolicy({
  name: "control-plane-logs",
  description: "The control plane's audit and platform logs are collected, without the costly audit of reads.",
  check: (resources) =>
    ofKind(resources, CLUSTER).flatMap((cluster) => {
      const collected = dependentsByProperty(cluster, resources, "monitor:DiagnosticSetting", "resourceUri")
        .map(readResource)
        .flatMap(({ props }) => [...listAt(props.logs), ...listAt(props.metrics)])
        .filter((entry) => at(entry, "enabled") === true)
        .map((entry) => at(entry, "category"));
      const missing = WANTED.filter((category) => !collected.includes(category));
      return [
        missing.length > 0 &&
          `No diagnostic setting collects ${missing.join(", ")}. Set aks_logging_monitoring_enabled.`,
        collected.includes("kube-audit") &&
          "kube-audit logs every read. Keep to kube-audit-admin, as aks_logging_monitoring_enabled does.",
      ].flatMap((message) => (message === false ? [] : { message, about: cluster }));
    }),
});
