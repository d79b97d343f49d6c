import { expect } from "chai";
import { expectNothingLeft } from "../expectations";
import { recover } from "./mishaps";
import { type Stack, UP, useStack } from "../stack";

async function az(stack: Stack, verb: string) {
  const { body } = stack.azure.all("ManagedCluster")[0];
  const command = ["aks", verb, "--resource-group", body.resourceGroupName, "--name", body.resourceName];
  expect((await stack.rehearsal.run("az", command)).code).to.equal(0);
  return command;
}

describe("a stopped cluster", () => {
  const stack = useStack({}, (opened) => opened.up());

  it("makes up say so at once, with the command that starts it", async () => {
    const [, , ...names] = await az(stack(), "stop");
    stack().configure({ thor_num_workers: 6 });
    const start = stack().world.log.length;
    const output = await stack().fail(UP);
    expect(output)
      .to.include("error: The cluster ")
      .and.include(`az aks start ${names.join(" ")}`)
      .and.not.match(/^\s+at /m);
    expect(stack().actionsSince(start)).to.deep.equal([]);
  });

  it("is destroyed without being started", async () => {
    await stack().destroy();
    await expectNothingLeft(stack());
  });
});

describe("a cluster deleted by hand", () => {
  const stack = useStack({}, (opened) => opened.up());

  it("makes up say how to build it again, and that works", async () => {
    await az(stack(), "delete");
    const start = stack().world.log.length;
    expect((await recover(stack()))[0]).to.include('--target "**::aks-cluster"');
    const actions = stack().actionsSince(start);
    expect(actions).to.include.members(["create ManagedCluster aks-cluster", "create Release hpcc-release"]);
    expect(actions.filter((action) => action.includes("StorageAccount"))).to.deep.equal([]);
  });

  it("does not hold up destroy", async () => {
    await az(stack(), "delete");
    await stack().destroy();
    await expectNothingLeft(stack());
  });
});
