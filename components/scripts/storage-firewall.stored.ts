// Adds a subnet to a storage account's firewall, or removes it. Any other step does nothing.
import { az, cleanUp, main } from "./main";

const OPTIONS = {
  "--account-name": "ACCOUNT",
  "--resource-group": "GROUP",
  "--subscription": "SUBSCRIPTION",
  "--subnet": "SUBNET",
};
const RULE = ["storage", "account", "network-rule"];
const ACCOUNT_GONE = /\((Resource|ResourceGroup|StorageAccount)NotFound\)/;

/** A stopped cluster has no nodes in the subnet, but its pools still name it. */
function holdsCluster(env: NodeJS.ProcessEnv): boolean {
  const clusters = az(["aks", "list"], { "--subscription": "SUBSCRIPTION" }, env);
  return clusters.toLowerCase().includes(JSON.stringify(env.SUBNET).toLowerCase());
}

main(async (env) => {
  const [step] = (process.argv[2] ?? "").split(" ");
  if (step === "add") az([...RULE, "add"], OPTIONS, env);
  if (step !== "remove") return;
  await cleanUp(`remove the subnet from the firewall of ${String(env.ACCOUNT)}`, env, () => {
    // A subnet has one rule, however many stacks are in it.
    if (env.EXCLUSIVE !== "true" && holdsCluster(env)) return;
    try {
      az([...RULE, "remove"], OPTIONS, env);
    } catch (error) {
      if (!ACCOUNT_GONE.test(String(error))) throw error;
    }
  });
});
