// The step after the Helm release. Each part does nothing when nothing is left to do.
import { trustLibrary } from "../../features/ecl/scripts/trust-library";
import { connect, connectionFrom, withRetries } from "../../scripts/kubernetes";
import { main } from "../../scripts/main";
import { awaitOldPodsGone, resumeHpcc } from "../../scripts/workloads";
import { addDaliProbes } from "./dali-probes";

main(async (env) => {
  const { NAMESPACE = "", LIBRARY_KEY_SECRET } = env;
  const call = connect(connectionFrom(env));
  if (!(await resumeHpcc(withRetries(call), NAMESPACE)))
    throw new Error("HPCC was started again, and its pods are not ready. Run `hpcc-aks status` to see why.");
  await addDaliProbes(withRetries(call), NAMESPACE);
  await awaitOldPodsGone(withRetries(call), NAMESPACE);
  if (LIBRARY_KEY_SECRET !== undefined) await trustLibrary(call, NAMESPACE, LIBRARY_KEY_SECRET);
});
