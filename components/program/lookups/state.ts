import * as pulumi from "@pulumi/pulumi";
import { type Deployed, readDeployed, type StateResources } from "../../state/deployed";
import { qualifiedStackName } from "../../shared/stack-name";

/**
 * Reads this stack's state through the engine's own function, which every backend answers and which, unlike a
 * StackReference, gives every resource: pulumi/pulumi, pkg/resource/deploy/builtins.go.
 *
 * Azure is not asked to confirm it. From another subscription each account would seem gone, and still be deleted.
 *
 * @returns undefined in the preview of a stack with no outputs. It may have no state yet, and reading that crashes the engine.
 */
export async function readState(): Promise<Deployed | undefined> {
  const stackName = qualifiedStackName();
  if (pulumi.runtime.isDryRun()) {
    const stack = (await pulumi.runtime.invoke("pulumi:pulumi:readStackOutputs", { name: stackName })) as {
      outputs?: object;
    };
    if (Object.keys(stack.outputs ?? {}).length === 0) return undefined;
  }
  const { outputs = {} } = (await pulumi.runtime.invoke("pulumi:pulumi:readStackResourceOutputs", { stackName })) as {
    outputs?: StateResources;
  };
  return readDeployed(outputs);
}
