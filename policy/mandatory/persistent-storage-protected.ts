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
  check(resources, { everyAccount }) {
    const kept = keptByDestroy(resources);
    return ofKind(resources, STORAGE_ACCOUNT).flatMap((account): StackViolation[] => {
      const locks = dependentsByProperty(account, resources, "authorization:ManagementLockByScope", "scope");
      if (!everyAccount && locks.length === 0 && !account.opts.protect) return [];
      const contents = ["storage:BlobContainer", "storage:FileShare"].flatMap((kind) =>
        dependentsByProperty(account, resources, kind, "accountName"),
      );
      const exposed = [account, ...locks, ...contents, ...accountNetwork(account)].filter(
        ({ urn, opts }) => !opts.protect && !kept.has(urn),
      );
      const gaps = [
        ...(locks.length === 0 ? ["it has no delete lock"] : []),
        ...(exposed.length > 0 ? [`Pulumi does not protect ${exposed.map(({ name }) => name).join(", ")}`] : []),
      ];
      if (gaps.length === 0) return [];
      return [
        { about: account, message: `The data in ${account.name} could be lost: ${gaps.join(", and ")}. ${REMEDY}` },
      ];
    });
  },
});

/** `deploy` keeps its locks and its backups with one protected resource. No destroy deletes what that depends on. */
function keptByDestroy(resources: readonly PolicyResource[]): Set<string> {
  // A set grows while it is walked.
  const kept = new Set(resources.filter(({ type, opts }) => type === "hpcc:azure:Protection" && opts.protect));
  for (const { dependencies } of kept) for (const dependency of dependencies) kept.add(dependency);
  return new Set([...kept].map(({ urn }) => urn));
}

/** The network must be protected too, because the account's firewall does not admit a subnet that has been recreated. */
function accountNetwork(account: PolicyResource): PolicyResource[] {
  const subnets = ofKind(account.dependencies, "network:Subnet");
  return [...new Set(subnets.flatMap((subnet) => [subnet, ...ofKind(subnet.dependencies, "network:VirtualNetwork")]))];
}
