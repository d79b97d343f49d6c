import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect } from "chai";
import { withTimeout } from "../../cli/shared/options";
import { followTool, runTool, runToolForJson } from "../../cli/shared/tools";
import { failureOf } from "./support/scratch";

describe("a timeout that is joined to another signal", () => {
  it("fires even after a garbage collection", async () => {
    setFlagsFromString("--expose-gc");
    const signal = withTimeout(new AbortController().signal, 0.2);
    await sleep(1);
    runInNewContext("gc")();
    await sleep(400);
    expect(signal.aborted).to.equal(true);
  });
});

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

  it("gives the system's reason if the tool cannot be started", async () => {
    expect((await failureOf(runTool(process.execPath, ["x".repeat(3_000_000)]))).message).to.match(/failed: E2BIG$/);
  });

  it("follows both outputs line by line, until the signal ends the tool", async () => {
    const script = 'console.log("out"); console.error("err"); setInterval(() => {}, 1000)';
    const ending = new AbortController();
    const lines: string[] = [];
    const following = followTool(process.execPath, ["-e", script], { cancelSignal: ending.signal }, (line) => {
      if (lines.push(line) === 2) ending.abort();
    });
    expect((await failureOf(following)).exitCode).to.equal(3);
    expect(lines).to.have.members(["out", "err"]);
    expect((await failureOf(followTool("hpcc-aks-no-such-tool", [], {}, () => {}))).message).to.include(
      "not on the PATH",
    );
  });

  it("does not quote output that is not JSON", async () => {
    const { message } = await failureOf(runToolForJson(process.execPath, [...echo, "hunter2"]));
    expect(message).to.include("other than JSON").and.not.include("hunter2");
  });
});
