// Where the guards get the stack's state from.
import { mock } from "node:test";
import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { z } from "zod";
import { exportCheckpoint, withState } from "../../components/shared/read-state";
import { SECRET_SIGNATURE } from "../../components/state/stack-state";
import { failureOf } from "../cli/support/scratch";
import { useWorld } from "../cli/support/world";

const URN = "urn:pulumi:dev::hpcc-aks::hpcc:azure:Vnet$azure-native:network:VirtualNetwork::vnet-network";
const secret = (content: object) => ({ [SECRET_SIGNATURE]: "1b47061264138c4ac30d75fd1eb44270", ...content });
const network = (range: unknown, more = {}) => ({ urn: URN, type: "network", outputs: { range }, ...more });
const exported = (range: unknown, more = {}) => ({ deployment: { resources: [network(range, more)] } });
const NEW_STACK = { version: 3, deployment: null };
const ENCRYPTED = exported(secret({ ciphertext: "v1:AAAA" }));
const NO_PASSPHRASE = new Error("passphrase must be set");

describe("the state that the guards read", () => {
  const world = useWorld();
  // Pulumi sets it for every program but an inline one.
  beforeEach(() => (process.env.PULUMI_NODEJS_MONITOR = "127.0.0.1:1"));

  /** @param fromEngine Left out, the engine has no such function. */
  async function rangeWith(plain: unknown, decrypted: unknown, fromEngine?: string) {
    world.install("pulumi", { "*--show-secrets*": decrypted, "stack?export*": plain });
    const call = () => {
      if (fromEngine === undefined) throw Object.assign(new Error(), { details: "unrecognized function name" });
      return { outputs: { [URN]: { outputs: { range: fromEngine } } } };
    };
    await pulumi.runtime.setMocks({ newResource: () => ({ id: "", state: {} }), call }, "hpcc-aks", "dev", false);
    mock.method(pulumi.runtime, "getEngine", () => ({}));
    const shape = z.object({ range: z.string() });
    return withState(
      await exportCheckpoint(),
      async (state) => state.find("Vnet/VirtualNetwork", ".+", shape)[0]?.range,
    );
  }

  it("is the export, with no passphrase and no function of the engine's", async () => {
    expect(await rangeWith(exported("plain"), NO_PASSPHRASE)).to.equal("plain");
  });

  it("is empty for a new stack, whose export holds no deployment", async () => {
    expect(await rangeWith(NEW_STACK, NO_PASSPHRASE)).to.equal(undefined);
  });

  it("leaves out a resource that was replaced, and waits to be deleted", async () => {
    const resources = [network("old", { delete: true }), network("new")];
    expect(await rangeWith({ deployment: { resources } }, NO_PASSPHRASE)).to.equal("new");
  });

  it("is never that of another project, which the CLI may find in the working folder", async () => {
    const theirs = exported("theirs", { urn: URN.replace("hpcc-aks", "other") });
    expect(await rangeWith(theirs, theirs, "asked")).to.equal("asked");
  });

  it("comes first from the engine for an inline program, and then from an export that shows whose it is", async () => {
    delete process.env.PULUMI_NODEJS_MONITOR;
    expect(await rangeWith(exported("another backend's"), NO_PASSPHRASE, "asked")).to.equal("asked");
    expect(await rangeWith(exported("plain"), NO_PASSPHRASE)).to.equal("plain");
    expect((await failureOf(rangeWith(NEW_STACK, NEW_STACK))).message).to.include("cannot be read");
  });

  it("is decrypted where a secret setting has hidden what a guard needs", async () => {
    expect(await rangeWith(ENCRYPTED, exported(secret({ plaintext: '"hidden"' })))).to.equal("hidden");
  });

  it("comes from the engine where the passphrase was typed at a prompt, or the CLI cannot be run", async () => {
    expect(await rangeWith(ENCRYPTED, NO_PASSPHRASE, "asked")).to.equal("asked");
    expect(await rangeWith(new Error("no project"), NO_PASSPHRASE, "asked")).to.equal("asked");
  });

  it("stops the run if it cannot be had at all, so that no update goes unguarded", async () => {
    expect((await failureOf(rangeWith(ENCRYPTED, NO_PASSPHRASE))).message).to.include("PULUMI_CONFIG_PASSPHRASE");
  });
});
