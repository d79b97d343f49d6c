import { byLevel } from "./support";
import { expect } from "chai";
import { readCheckpoint } from "../../components/state/checkpoint";
import { adviseOnUnfinished, refreshRefusal } from "../../components/state/remedies";

const resource = (type: string, name: string, more = {}) => ({
  urn: `urn:pulumi:s::p::hpcc:azure:Some$${type}::${name}`,
  type,
  ...more,
});
const CLUSTER = resource("azure-native:containerservice:ManagedCluster", "aks-cluster");
const account = (accountName: unknown) =>
  resource("azure-native:storage:StorageAccount", "storage-dali", { inputs: { resourceGroupName: "g", accountName } });

function advise(resources: object[], creating: object[], dataGroup?: string) {
  const pending_operations = creating.map((each) => ({ type: "creating", resource: each }));
  const checkpoint = readCheckpoint({ deployment: { resources, pending_operations } });
  const advice = adviseOnUnfinished(checkpoint, {
    stack: "s",
    subscription: "1",
    repairScript: "m",
    dataGroup,
  });
  const {
    faults: [refusal],
    warnings: [warning],
  } = byLevel(advice);
  return { commands: refusal?.split("\n  ").slice(1), warning };
}

describe("the advice after a run that was killed", () => {
  const NONE = { commands: undefined, warning: undefined };

  it("deletes what may have been made unrecorded, by its id", () => {
    expect(advise([], [account("a")]).commands).to.deep.equal([
      "az resource delete --ids /subscriptions/1/resourceGroups/g/providers/Microsoft.Storage/storageAccounts/a",
      'node "m" s',
      "pulumi up --stack s",
    ]);
  });

  it("never deletes what a later run has made, or what existing_storage may name", () => {
    expect(advise([account("a")], [account("a")])).to.deep.equal(NONE);
    expect(advise([], [account("a")], "g")).to.deep.equal(NONE);
  });

  it("leaves alone what a program of the user's own makes or replaces beside the components", () => {
    const theirs = { ...account("a"), urn: "urn:pulumi:s::p::azure-native:storage:StorageAccount::theirs" };
    expect(advise([CLUSTER], [theirs])).to.deep.equal(NONE);
    expect(advise([{ ...theirs, pendingReplacement: true }], [])).to.deep.equal(NONE);
  });

  it("rebuilds the cluster for something inside it, unless that cluster is gone", () => {
    const release = resource("kubernetes:helm.sh/v3:Release", "hpcc-release", { deletedWith: CLUSTER.urn });
    expect(advise([CLUSTER], [release]).commands[0]).to.include('--target "**::aks-cluster"');
    expect(advise([], [release])).to.deep.equal(NONE);
  });

  it("only warns when the id holds a secret", () => {
    const { commands, warning } = advise([], [account({ ciphertext: "x" })]);
    expect(commands).to.equal(undefined);
    expect(warning).to.include("storage-dali").and.include("az resource delete");
  });

  it("refreshes what may be gone, and deletes nothing for it", () => {
    const pending_operations = [account("a"), resource("command:local:Command", "aks-access")].map((each) => ({
      type: "deleting",
      resource: each,
    }));
    const refusal = refreshRefusal(
      readCheckpoint({ deployment: { resources: [account("a")], pending_operations } }),
      "s",
    );
    expect(refusal.split("\n  ").slice(1)).to.deep.equal([
      'pulumi refresh --stack s --target "**::storage-dali"',
      "pulumi up --stack s",
    ]);
  });

  it("lets a Command simply run again", () => {
    expect(advise([CLUSTER], [resource("command:local:Command", "aks-access")])).to.deep.equal(NONE);
  });
});
