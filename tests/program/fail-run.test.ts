import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { failRun } from "../../components/shared/run";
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
