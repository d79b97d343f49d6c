// Runs the real program in this process. The simulated Azure judges its requests; the rest are only recorded.
import * as pulumi from "@pulumi/pulumi";
import { waitForRPCs } from "@pulumi/pulumi/runtime/settings";
import { deploy } from "../../components/edge/deploy";
import type { Typed } from "../model/support";
import { Azure } from "../rehearsal/azure/azure";
import { presumeNamedResources } from "../rehearsal/azure/presumed";
import type { Provider } from "../rehearsal/plugins/provider-host";
import { azureNativeProvider } from "../rehearsal/providers/azure-native";
import { azureadProvider } from "../rehearsal/providers/azuread";
import { randomProvider } from "../rehearsal/providers/random";
import { type Json, newWorld } from "../rehearsal/world";

export interface Deployment {
  azure: Azure;
  /** The inputs of the Kubernetes and Command resources. */
  recorded: { type: string; inputs: Json }[];
}

const endpointOf = async () => ({ server: "https://cluster.invalid", certificate: "none" });
const revealed = (inputs: Json): Json =>
  JSON.parse(JSON.stringify(inputs), (_key, value) => (value?.[pulumi.runtime.specialSigKey] ? value.value : value));

/** Rejects with the program's own error, or with the first request that Azure refuses. */
export function deployInProcess(typed: Typed): Promise<Deployment> {
  const azure = new Azure(newWorld(), 0);
  const asText = Object.entries(typed).map(([key, value]) => [
    key,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  presumeNamedResources(azure, Object.fromEntries(asText));
  const providers: Record<string, Provider> = {
    "azure-native": azureNativeProvider(azure, { endpointOf }),
    azuread: azureadProvider(azure.world),
    random: randomProvider,
  };
  const recorded: Deployment["recorded"] = [];

  // The SDK takes a stack trace for each of its promises, which is most of a run's cost.
  const { stackTraceLimit, prepareStackTrace } = Error;
  Object.assign(Error, { stackTraceLimit: 0, prepareStackTrace: String });
  // With no engine, the program's plan and warnings would go to the console.
  const { log, warn } = console;
  Object.assign(console, { log() {}, warn() {} });
  let fail: (error: unknown) => void;
  return new Promise<Deployment>((resolve, reject) => {
    // An error inside an `apply` shows in no other way.
    process.on("unhandledRejection", (fail = reject));
    const mocks: pulumi.runtime.Mocks = {
      async newResource({ type, name, inputs: wrapped }) {
        const [provider, inputs] = [providers[type.split(":")[0]], revealed(wrapped)];
        if (!provider) {
          recorded.push({ type, inputs });
          return { id: name, state: inputs };
        }
        const subject = { kind: type.split(":").pop(), name, id: "", inputs, oldInputs: {}, oldOutputs: {} };
        try {
          const { id, outputs } = await provider.create({ ...subject, inputs: provider.check?.(subject) ?? inputs });
          return { id, state: outputs };
        } catch (error) {
          reject(new Error(`${name}: ${error.message}`));
          // Left unanswered, so that its dependants raise no errors of their own.
          return new Promise(() => {});
        }
      },
      call: ({ token, inputs }) =>
        providers[token.split(":")[0]].invoke(token.split(":").pop(), revealed(inputs)).catch((error) => {
          // The SDK takes a failed call's message from gRPC's field.
          throw Object.assign(error, { details: error.message });
        }),
    };
    const program = async () => {
      // Only the engine runs transforms, and the cluster's does nothing on a first deployment.
      pulumi.runtime.registerStackTransformation(({ props, opts }) => ({ props, opts: { ...opts, transforms: [] } }));
      await deploy(Object.fromEntries(asText)).catch(reject);
    };
    pulumi.runtime
      .setMocks(mocks, "hpcc-aks", "sample", false)
      .then(() => pulumi.runtime.runInPulumiStack(program))
      .then(() => waitForRPCs())
      .then(() => resolve({ azure, recorded }), reject);
  }).finally(() => {
    process.off("unhandledRejection", fail);
    Object.assign(Error, { stackTraceLimit, prepareStackTrace });
    Object.assign(console, { log, warn });
  });
}
