import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { stackSettings } from "../../components/program/stack-settings";

describe("the settings of an inline Automation API program", () => {
  afterEach(() => pulumi.runtime.setAllConfig({}));

  it("are secret where the stack's config is", () => {
    const key = (name: string) => `${pulumi.getProject()}:${name}`;
    // As @pulumi/pulumi's automation/server.ts does, which sets no variable.
    pulumi.runtime.setAllConfig({ [key("helm_values")]: "{}", [key("debug")]: "true", "other:key": "x" }, [
      key("helm_values"),
      "other:key",
    ]);
    expect(stackSettings()).to.deep.equal({ typed: { helm_values: "{}", debug: "true" }, secretKeys: ["helm_values"] });
  });
});
