// Ends every browser session when a login has been changed or removed. HPCC keeps sessions in Dali and never checks
// them against the logins again, so they would outlast a new password, a restart and even a new cluster.
// It prints `LOGINS`, a digest of each login, and gets that back as the previous output in its next run.
import { join } from "node:path";
import { podScript } from "../../../scripts/files";
import { restartPods, runInImage } from "../../../scripts/hpcc-pods";
import { connect, connectionFrom } from "../../../scripts/kubernetes";
import { main } from "../../../scripts/main";

main(async (env) => {
  const { NAMESPACE = "", LOGINS = "", PULUMI_COMMAND_STDOUT: previous = "" } = env;
  const current = new Set(LOGINS.split(" "));
  // In the first run, the storage may hold sessions of logins that this stack never knew.
  if (previous === "" || previous.split(" ").some((login) => !current.has(login))) {
    const call = connect(connectionFrom(env));
    await runInImage(call, NAMESPACE, podScript(join(__dirname, "delete-sessions.sh")));
    // No session can begin until an ESP starts again. A new pod also has the new logins at once, where an old one gets
    // them a minute late.
    await restartPods(call, NAMESPACE, "esp", "app!=eclservices");
  }
  console.log(LOGINS);
});
