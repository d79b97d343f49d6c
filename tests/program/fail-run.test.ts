import { setTimeout } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { concealing, failRun } from "../../components/shared/run";
import { SettingsError } from "../../components/util/diagnostics";

function thrownFor(cause: unknown) {
  try {
    failRun(cause);
  } catch (error) {
    expect(pulumi.RunError.isInstance(error)).to.equal(true);
    return error;
  }
}

describe("failRun", () => {
  it("shows only the message of an error that is meant for the user", () => {
    const faults = new SettingsError([{ key: "debug", message: "Give true or false." }]);
    for (const cause of [faults, new Error("Azure refused."), thrownFor("It is stopped.")])
      expect(thrownFor(cause)).to.include({ message: cause.message, cause });
  });

  it("shows the stack and the cause of a bug", () => {
    const bug = new TypeError("x is undefined", { cause: "no x" });
    expect(thrownFor(bug).message).to.match(/^TypeError: x is undefined\n\s+at .*fail-run\.test\.ts[^]*no x/);
  });
});

describe("a failure inside an apply", () => {
  it("is filtered for the secrets of its own run, and of no other", async () => {
    const messageIn = (secret: string) =>
      concealing(
        (message) => message.replace(secret, "[secret]"),
        () => setTimeout(1).then(() => failRun("one two")),
      ).catch(({ message }) => message);
    expect(await Promise.all(["one", "two"].map(messageIn))).to.deep.equal(["[secret] two", "one [secret]"]);
  });
});
