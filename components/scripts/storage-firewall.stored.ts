// Adds a subnet to a storage account's firewall, or removes it. Any other step does nothing.
import { az, cleanUp, main } from "./main";

const OPTIONS = {
  "--account-name": "ACCOUNT",
  "--resource-group": "GROUP",
  "--subscription": "SUBSCRIPTION",
  "--subnet": "SUBNET",
};
const ACCOUNT_GONE = /\((Resource|ResourceGroup|StorageAccount)NotFound\)/;

main(async (env) => {
  const [, , step = ""] = process.argv;
  const words = ["storage", "account", "network-rule", step];
  if (step === "add") az(words, OPTIONS, env);
  if (step !== "remove") return;
  await cleanUp(`remove the subnet from the firewall of ${String(env.ACCOUNT)}`, env, () => {
    try {
      az(words, OPTIONS, env);
    } catch (error) {
      if (!ACCOUNT_GONE.test(String(error))) throw error;
    }
  });
});
