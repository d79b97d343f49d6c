import { DEFAULT_KUBERNETES } from "../chart/versions";
import type { AccessSettings } from "../features/access/settings";
import { address, domainName } from "../settings/azure-kinds";
import { defaulted, optional, type ValuesOf } from "../settings/define";
import { ANY_SEPARATOR, listOf, mapOf, oneOf, scalar, text, yesOrNo } from "../settings/kinds";

export const DEFAULT_TIER = "Free";

const RSA_KEY = /^ssh-rsa AAAAB3NzaC1yc2E([A-Za-z0-9+/]{1,3000})={0,2}( \P{Cc}{0,200})?$/u;
/** What follows that fixed start in a key of 2,048 bits, the least that Azure takes. */
const SHORTEST_RSA_KEY = 355;

const sshKey = scalar(
  "an RSA public key of 2,048 bits or more, as `ssh-keygen -t rsa` writes to its `.pub` file",
  (typed) => ((RSA_KEY.exec(typed)?.[1]?.length ?? 0) >= SHORTEST_RSA_KEY ? typed : undefined),
  (typed) => {
    if (RSA_KEY.test(typed)) return "This key has fewer than 2,048 bits, or was cut short.";
    if (typed.startsWith("ssh-rsa")) return "This key is damaged, or is not on one line.";
    return "It does not start with `ssh-rsa`.";
  },
);

export const CLUSTER_SETTINGS = {
  kubernetes_version: defaulted(
    text(
      'a version from 1.29 such as `1.36`; in a stack file, quote one that ends in 0: `"1.40"`',
      /^1\.(29|[3-9]\d)(\.\d{1,3})?$/,
      (typed) => typed.replace(/^v/i, ""),
    ),
    DEFAULT_KUBERNETES,
    "The Kubernetes version. Raise it one minor version at a time; patches arrive by themselves.",
    { effect: "restarts pods" },
  ),
  cluster_sku_tier: defaulted(
    oneOf(["Free", "Standard"], { Paid: "Standard" }),
    DEFAULT_TIER,
    "`Standard` (or `Paid`) buys the uptime guarantee.",
  ),
  cluster_ssh_key: optional(sshKey, "none", "A key for the user `azureuser` on the nodes.", {
    effect: "rebuilds the cluster",
    secrecy: "allowed",
    placeholder: `ssh-rsa AAAAB3NzaC1yc2E${"A".repeat(357)} unknown`,
  }),
  enable_disk_storage_classes: defaulted(
    yesOrNo,
    false,
    "Add nine Azure Disk storage classes, for workloads of your own.",
  ),
  coredns_forward_zones: defaulted(
    mapOf(
      domainName,
      listOf(address, 15, ANY_SEPARATOR),
      100,
      "a map from a domain to a list of DNS servers' addresses",
    ),
    {},
    "Domains that pods resolve through your own DNS servers.",
    { secrecy: "allowed" },
  ),
};

export type ClusterSettings = AccessSettings & ValuesOf<typeof CLUSTER_SETTINGS>;
