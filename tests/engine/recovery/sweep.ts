// Fails one resource's creation, and later its deletion, and sees the next run of each finish.
import { expect } from "chai";
import { expectNothingLeft } from "../expectations";
import { DESTROY, type Stack, UP } from "../stack";

export const isMadeByAProvider = (urn: string) => /(\$|::)(azure-native|kubernetes|random|command):[^$]+$/.test(urn);

export async function sweptResources(stack: Stack): Promise<string[]> {
  return (await stack.preview())
    .map(({ urn }) => urn)
    .filter(isMadeByAProvider)
    .sort();
}

/** Returns whether the deletion was reached: a destroy asks for none of what goes with the cluster. */
export async function sweepOne(stack: Stack, urn: string): Promise<boolean> {
  stack.world.faults = [{ action: "create", urn }];
  expect(await stack.fail(UP)).to.include("injected failure to create");
  await stack.up();
  const { resources } = (await stack.state()).deployment;
  expect(resources.map((resource) => resource.urn)).to.include(urn);
  expect(resources.find((resource) => resource.urn.endsWith("::hpcc-release")).initErrors).to.equal(undefined);

  const deletedWithCluster = resources.find((resource) => resource.urn === urn).deletedWith !== undefined;
  // Inside the cluster, only the removal of the hpcc component really deletes.
  const removal =
    deletedWithCluster && urn.includes("HpccRelease$")
      ? [...UP, "--config", "components=vnet,storage,aks"]
      : !deletedWithCluster && DESTROY;
  if (removal) {
    stack.world.faults = [{ action: "delete", urn }];
    expect(await stack.fail(removal)).to.include("injected failure to delete");
    await stack.succeed(removal);
  }
  if (removal !== DESTROY) await stack.destroy();
  await expectNothingLeft(stack);
  stack.configure({});
  return Boolean(removal);
}
