// Keeps ECL away from the nodes, whose identity and mounted storage keys are not the users'. Embedded code and `PIPE`
// run with the agents' rights, which include making pods and network policies.
import { ValidatingAdmissionPolicy } from "@pulumi/kubernetes/admissionregistration/v1/validatingAdmissionPolicy";
import { ValidatingAdmissionPolicyBinding } from "@pulumi/kubernetes/admissionregistration/v1/validatingAdmissionPolicyBinding";
import { NamespacePatch } from "@pulumi/kubernetes/core/v1";
import { NetworkPolicy } from "@pulumi/kubernetes/networking/v1/networkPolicy";
import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import { at, mapAt, type Values } from "../../chart/reading";
import type { NamespaceContext } from "../../shared/in-cluster";
import { whenKnown } from "../../shared/inputs";

/** The instance metadata service, which gives out the node's tokens, and the host agent, which has its bootstrap secrets. */
const NODE_SERVICES = ["169.254.169.254/32", "168.63.129.16/32"];

/** The chart's own policy opens only the Kubernetes API's port, 443, on which neither of those listens. This opens the rest. */
function egress(theirs: Values): input.networking.v1.NetworkPolicySpec {
  const given = mapAt(theirs, "global", "egress");
  // Policies only add to one another, so this one must allow nothing where the user has chosen what pods may reach.
  if (["kubeApiCidr", "kubeApiPort"].some((key) => key in given) || given.restricted === false)
    return { podSelector: {}, policyTypes: ["Ingress"] };
  // Cilium matches no pod with an `ipBlock`.
  const to = [{ ipBlock: { cidr: "0.0.0.0/0", except: NODE_SERVICES } }, { namespaceSelector: {} }];
  return { podSelector: {}, policyTypes: ["Egress"], egress: [{ to, ports: [{ protocol: "TCP" }] }] };
}

/** The values with which the chart itself gives a pod a way to its node. */
function needsNode(theirs: Values): boolean {
  return at(theirs, "global", "privileged") === true || /"(hostPath|sysctl)":/.test(JSON.stringify(theirs));
}

/** Thor's agent makes and deletes policies between its own pods. Any other could open, or remove, the way to the node. */
const BETWEEN_PODS = `[object, oldObject].all(policy, policy == null || !has(policy.spec.egress) ||
  policy.spec.egress.all(rule, has(rule.to) && size(rule.to) > 0 && rule.to.all(peer, !has(peer.ipBlock))))`;

function guardPolicies({ name, namespaceName, kubernetes }: NamespaceContext): pulumi.Resource {
  const metadata = { name: `${namespaceName}-network-policies` };
  const rule = {
    apiGroups: ["networking.k8s.io"],
    apiVersions: ["*"],
    resources: ["networkpolicies"],
    operations: ["*"],
  };
  const spec = {
    matchConstraints: { resourceRules: [rule] },
    matchConditions: [
      {
        name: "by-hpcc",
        expression: `request.userInfo.username.startsWith("system:serviceaccount:${namespaceName}:hpcc-")`,
      },
    ],
    validations: [{ expression: BETWEEN_PODS, message: "HPCC's pods may change only the policies between pods." }],
  };
  const policy = new ValidatingAdmissionPolicy(`${name}-policy-guard`, { metadata, spec }, kubernetes);
  const binding = { policyName: metadata.name, validationActions: ["Deny"] };
  const opts = { ...kubernetes, dependsOn: policy };
  return new ValidatingAdmissionPolicyBinding(`${name}-policy-guard-binding`, { metadata, spec: binding }, opts);
}

/** @param values The user's own Helm values. */
export function confineEcl(context: NamespaceContext, values: pulumi.Input<Readonly<Values>> = {}): pulumi.Resource[] {
  const { name, namespace, kubernetes } = context;
  const level = whenKnown(values, (theirs) => (needsNode(theirs) ? "privileged" : "baseline"));
  const labelled = { name: namespace, labels: { "pod-security.kubernetes.io/enforce": level } };
  const policy = { metadata: { name: "allow-all-but-the-node", namespace }, spec: whenKnown(values, egress) };
  return [
    // A patch, because the namespace may be `default`, which is not ours.
    new NamespacePatch(`${name}-pod-security`, { metadata: labelled }, kubernetes),
    new NetworkPolicy(`${name}-egress`, policy, kubernetes),
    guardPolicies(context),
  ];
}
