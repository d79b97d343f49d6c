import { expect } from "chai";
import { runTool, runToolForJson } from "../../cli/shared/tools";
import { failureOf } from "./support/scratch";

describe("running a tool", () => {
  const echo = ["-e", "console.log(process.argv[1])"];

  it("passes arguments as they are", async () => {
    expect(await runTool(process.execPath, [...echo, "$(id) `id` 'a'; b"])).to.equal("$(id) `id` 'a'; b");
  });

  it("leaves no timer behind when the tool is missing", async () => {
    const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
    await Promise.resolve();
    const before = timers();
    expect((await failureOf(runTool("hpcc-aks-no-such-tool", []))).message).to.include("is not on the PATH");
    expect(timers()).to.be.at.most(before);
  });

  it("does not quote output that is not JSON", async () => {
    const { message } = await failureOf(runToolForJson(process.execPath, [...echo, "hunter2"]));
    expect(message).to.include("other than JSON").and.not.include("hunter2");
  });
});
