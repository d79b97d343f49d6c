import { KUBERNETES_SUPPORT, minorVersion } from "../../components/chart/versions";
import { CLUSTER } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";
import { asText, describeValue } from "../reading/values";

export const supportedKubernetes = resourcePolicy<{ supportEnds: Record<string, string> }>({
  name: "supported-kubernetes",
  description: "AKS still supports the cluster's Kubernetes version.",
  options: {
    supportEnds: {
      type: "object",
      additionalProperties: { type: "string", pattern: "^\\d{4}-\\d{2}$" },
      default: {},
      description: "The last month of support by minor version, where the built-in calendar lacks it or has it wrong.",
    },
  },
  check(cluster, { supportEnds }) {
    if (cluster.kind !== CLUSTER) return [];
    const thisMonth = new Date().toISOString().slice(0, 7);
    const supported = Object.entries({ ...KUBERNETES_SUPPORT, ...supportEnds })
      .filter(([, lastMonth]) => lastMonth >= thisMonth)
      .map(([minor]) => minor);
    const version = cluster.props.kubernetesVersion;
    return [
      !supported.includes(minorVersion(asText(version))) &&
        `The version is ${describeValue(version)}; known to be in support: ${supported.join(", ") || "none"}. Set ` +
          'kubernetes_version, or give this rule newer dates in "supportEnds".',
    ];
  },
});
