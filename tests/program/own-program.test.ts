// The library inside someone else's program, and beside other stacks in one process.
import { ResourceGroup } from "@pulumi/azure-native/resources/resourceGroup";
import { Provider } from "@pulumi/azure-native/provider";
import * as pulumi from "@pulumi/pulumi";
import { withLocalStorage } from "@pulumi/pulumi/runtime/state";
import { expect } from "chai";
import { deploy } from "../../components";
import { REQUIRED } from "../settings";
import { deployInProcess } from "../components/in-process";

describe("a program that calls deploy", () => {
  it("keeps the aliases of its own resources, and finds the process as it was", async () => {
    const alias = { type: "azure-native:resources/v20220901:ResourceGroup" };
    const listeners = () => process.eventNames().map((name) => [name, process.listenerCount(name)]);
    const deployment = await deployInProcess({}, undefined, {
      async run(config) {
        const before = [listeners(), Error.prepareStackTrace, Error.stackTraceLimit];
        await deploy({ ...config, thor_num_workers: 0 }).catch(() => undefined);
        const made = await deploy(config);
        expect([listeners(), Error.prepareStackTrace, Error.stackTraceLimit]).to.deep.equal(before);
        new ResourceGroup(
          "theirs",
          { resourceGroupName: "theirs", location: "eastus" },
          { parent: made.components.vnet, aliases: [alias] },
        );
        return made;
      },
    });
    expect(deployment.find("theirs").options.aliases).to.deep.include(alias);
  });

  it("keeps an alias that its transformation gives to one of our resources, which get none from Azure's SDK", async () => {
    const alias = { type: "azure-native:resources/v20220901:ResourceGroup" };
    const adopt = ({ name, props, opts }) =>
      name === "vnet-group" ? { props, opts: pulumi.mergeOptions(opts, { aliases: [alias] }) } : undefined;
    const deployment = await deployInProcess({ components: "vnet" }, undefined, {
      run: (config) => deploy(config, { transformations: [adopt] }),
    });
    expect(deployment.find("vnet-group").options.aliases).to.deep.equal([alias]);
    expect(deployment.find("vnet-network").options.aliases).to.deep.equal([]);
  });
});

describe("two stacks that run at once in one process", () => {
  /** Runs as far as the first lookup, whose failure quotes the provider that was asked and both stacks' owners. */
  const firstLookupOf = (stack: string) =>
    withLocalStorage(async () => {
      const mocks = {
        newResource: ({ name, inputs }) => ({ id: name, state: inputs }),
        call({ provider }) {
          throw Object.assign(new Error(), { details: `${provider} for Owner-of-a and Owner-of-b` });
        },
      };
      await pulumi.runtime.setMocks(mocks, "hpcc-aks", stack, false);
      const settings = { ...REQUIRED, components: "vnet", aks_admin_name: pulumi.secret(`Owner-of-${stack}`) };
      return deploy(settings, { providers: [new Provider(`provider-of-${stack}`)] }).catch(({ message }) => message);
    });

  it("each look up through their own provider, and hide their own secrets", async () => {
    const [a, b] = await Promise.all(["a", "b"].map(firstLookupOf));
    expect(a).to.include("::provider-of-a::").and.include("for [secret] and Owner-of-b");
    expect(b).to.include("::provider-of-b::").and.include("for Owner-of-a and [secret]");
  });
});
