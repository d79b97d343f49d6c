import type { PolicyResource } from "@pulumi/policy";
import { STORAGE_ACCOUNT } from "../reading/kinds";
import { dependentsByProperty, ofKind } from "../reading/resource";
import { stackPolicy, type StackViolation } from "../reading/rule";

const REMEDY = "Set external_storage_desired; in a program of your own, pass persistent and protect the Vnet.";

export const persistentStorageProtected = stackPolicy<{ everyAccount: boolean }>({
  name: "persistent-storage-protected",
  description: "Storage that is meant to last is locked in Azure, and protected in Pulumi along with its network.",
  options: {
    everyAccount: {
      type: "boolean",
      default: false,
      description: "Refuse ephemeral storage. Otherwise an account is meant to last if it is locked or protected.",
    },
  },
  check: (resources, { everyAccount }) =>
    ofKind(resources, STORAGE_ACCOUNT).flatMap((account): StackViolation[] => {
      const locks = dependentsByProperty(account, resources, "authorization:ManagementLockByScope", "scope");
      if (!everyAccount && locks.length === 0 && !account.opts.protect) return [];
      const contents = ["storage:BlobContainer", "storage:FileShare"].flatMap((kind) =>
        dependentsByProperty(account, resources, kind, "accountName"),
      );
      const exposed = [account, ...locks, ...contents, ...accountNetwork(account)].filter(({ opts }) => !opts.protect);
      const gaps = [
        ...(locks.length === 0 ? ["it has no delete lock"] : []),
        ...(exposed.length > 0 ? [`Pulumi does not protect ${exposed.map(({ name }) => name).join(", ")}`] : []),
      ];
      if (gaps.length === 0) return [];
      return [
        { about: account, message: `The data in ${account.name} could be lost: ${gaps.join(", and ")}. ${REMEDY}` },
      ];
    }),
});

/** The network must be protected too, because the account's firewall does not admit a subnet that has been recreated. */
function accountNetwork(account: PolicyResource): PolicyResource[] {
  const subnets = ofKind(account.dependencies, "network:Subnet");
  return [...new Set(subnets.flatMap((subnet) => [subnet, ...ofKind(subnet.dependencies, "network:VirtualNetwork")]))];
}
