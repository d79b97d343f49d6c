import { delimiter } from "node:path";
import { mock } from "node:test";
import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { deploy } from "../../components";
import { RunningHpcc } from "../cli/support/running-hpcc";
import { useWorld } from "../cli/support/world";
import { deployInProcess } from "../components/in-process";

const SETTINGS = { backup: true };

describe("`pulumi up` on a deployed stack", () => {
  const world = useWorld();

  it("is refused, before it touches a resource, only while the cluster holds the restore lock", async () => {
    const { kubernetes, scratch } = world;
    const hpcc = await RunningHpcc.in(world, SETTINGS);
    const earlier = await deployInProcess(SETTINGS);
    const resources = Object.keys(earlier.state).map((urn) => {
      const { type, id, inputs } = earlier.resources.find(({ type, name }) => urn.endsWith(`${type}::${name}`));
      return { urn, type, id, inputs };
    });
    world.install("pulumi", { "stack?export*": { deployment: { resources } } });
    // With no engine, the program takes it that there is no state to ask for.
    mock.method(pulumi.runtime, "getEngine", () => ({}));
    const update = () =>
      deployInProcess(SETTINGS, earlier, {
        endpoint: { server: kubernetes.url, certificate: kubernetes.identity.cert },
        run(config) {
          // The world's kubelogin gives a token.
          process.env.PATH = scratch.folder + delimiter + process.env.PATH;
          return deploy(config);
        },
      });

    expect((await update()).find("hpcc-release")).to.not.equal(undefined);
    hpcc.leaveLock("aaaa1111", "backups");
    const { message, deployment } = await update().then(
      () => expect.fail("The update went ahead."),
      (error) => error,
    );
    expect(message).to.match(/A restore is unfinished.*hpcc-aks restore --stack \S*sample/);
    expect(deployment.resources.filter(({ kind }) => kind !== "Stack")).to.deep.equal([]);
    expect(hpcc.steps()).to.deep.equal([]);
  });
});
