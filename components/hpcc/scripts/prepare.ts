// The step before the Helm release. It prints `KEYS`, a `claim=digest` for each storage key, and gets that back as the
// previous output in its next run.
import { setTimeout as sleep } from "node:timers/promises";
import { connect, connectionFrom, withRetries } from "../../scripts/kubernetes";
import { main } from "../../scripts/main";
import { listWorkloads, rebindClaims, resumeHpcc, stopHpcc } from "../../scripts/workloads";

/** A node unmounts a share just after its last pod has gone, and a pod that came sooner would get the old mount. */
const UNMOUNT_MS = 5000;

const byClaim = (keys: string): Map<unknown, string> =>
  new Map(keys.split(" ").map((pair) => [pair.split("=")[0], pair]));

main(async (env) => {
  const { NAMESPACE = "", VERSION = "", KEYS = "", PULUMI_COMMAND_STDOUT: previousKeys = KEYS } = env;
  const call = withRetries(connect(connectionFrom(env)));
  await rebindClaims(call, env);

  const dalis = (await listWorkloads(call, NAMESPACE)).filter(({ isDali }) => isDali);
  // A rolling Deployment would start a second Dali on the same store. The chart names no strategy, so Helm keeps ours.
  for (const { path } of dalis.filter((dali) => dali.path.includes("/deployments/")))
    await call("PATCH", path, { spec: { strategy: { type: "Recreate", rollingUpdate: null } } });

  // A new chart restarts every pod anyway, and may make Dali as another kind, which Helm starts beside the old one.
  const versions = dalis.map(({ spec }) => spec.template.metadata.labels?.["app.kubernetes.io/version"] ?? VERSION);
  const hasNewVersion = versions.some((version) => version !== VERSION);
  // A mount keeps the key that it was made with: kubernetes-sigs/azurefile-csi-driver, docs/driver-parameters.md.
  const previous = byClaim(previousKeys);
  const hasNewKey = [...byClaim(KEYS)].some(([claim, pair]) => (previous.get(claim) ?? pair) !== pair);

  // All of HPCC stops, because the agents take five minutes to notice a new Dali.
  if ((hasNewVersion || hasNewKey) && !(await stopHpcc(call, NAMESPACE)))
    throw new Error(
      `HPCC is stopped for ${hasNewVersion ? "its new version" : "a new storage key"}, but Dali is still saving its store. Run \`pulumi up\` again.`,
    );
  if (hasNewKey) await sleep(UNMOUNT_MS);
  // Helm starts a new version. Pods that are not ready fail nothing here, because the release may be what they need.
  if (hasNewKey && !hasNewVersion) await resumeHpcc(call, NAMESPACE);
  console.log(KEYS);
});
