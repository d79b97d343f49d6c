import { local } from "@pulumi/command";
import type * as pulumi from "@pulumi/pulumi";
import type { Chart } from "../chart/source";
import { rollsDali } from "../chart/versions";
import { digestOf, kubernetesScript } from "../shared/script";
import type { Inputs } from "../shared/inputs";
import type { ReleaseContext } from "./args";

/**
 * The step before the release, which keeps Helm from running two Dalis at once. For a new version it stops HPCC.
 *
 * @param dependsOn All else that the release waits for, so that no failure of those leaves HPCC stopped.
 */
export function keepOneDali(
  { name, parent, namespaceName, args }: ReleaseContext,
  chart: Inputs<Chart>,
  values: unknown,
  dependsOn: pulumi.Resource[],
): pulumi.Resource {
  const environment = {
    NAMESPACE: namespaceName,
    VERSION: chart.version,
    // The script does not read this, but runs when it changes: any value may reach Dali's pod.
    ...((typeof chart.version !== "string" || rollsDali(chart.version)) && { RELEASE: digestOf([chart, values]) }),
  };
  return new local.Command(
    `${name}-one-dali`,
    {
      ...kubernetesScript("one-dali", args.cluster.kubeconfig, environment),
      create: "prepare Dali for the Helm upgrade",
    },
    { parent, dependsOn },
  );
}
