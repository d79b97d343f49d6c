// Stops HPCC in order before its release or its cluster is deleted.
import { connect, type Connection, connectionFrom, NoAnswerError, withRetries } from "../../scripts/kubernetes";
import { cleanUp, main } from "../../scripts/main";
import { ProxyRefusal } from "../../scripts/proxy";
import { DALI_SECONDS, stopHpcc } from "../../scripts/workloads";

/** Whether the API server is there at all. This needs no sign-in, because a refusal is an answer too. */
async function answers({ cluster }: Connection): Promise<boolean> {
  try {
    await withRetries(connect({ cluster, user: {} }))("GET", "/version");
    return true;
  } catch (error) {
    if (!(error instanceof NoAnswerError)) return true;
    if (error.cause instanceof ProxyRefusal) throw error;
    return false;
  }
}

main((env) =>
  cleanUp("stop HPCC in order", env, async () => {
    const connection = connectionFrom(env);
    // A stopped or deleted cluster runs no Dali, and its teardown must finish.
    if (!(await answers(connection))) return;
    if (!(await stopHpcc(withRetries(connect(connection)), env.NAMESPACE ?? "")))
      throw new Error(`Dali is still saving its store after ${DALI_SECONDS / 60} minutes.`);
  }),
);
