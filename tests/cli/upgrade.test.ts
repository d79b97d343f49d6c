import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { upgrade } from "../../cli/commands/upgrade/command";
import { failureOf } from "./support/scratch";
import { useWorld } from "./support/world";

describe("hpcc-aks upgrade", () => {
  const world = useWorld();
  const run = (version?: string, options = {}) => upgrade(version, { ...world.options, yes: true, ...options });
  const changes = () =>
    readFileSync(join(world.scratch.folder, "pulumi.log"), "utf8")
      .split("\n")
      .filter((line) => /^(config (set|rm)|preview|up)/.test(line))
      .map((line) => line.replace(/ --[\w=-]+| never/g, ""));
  const failing = (pattern: string) => {
    world.pulumiReplies = { [pattern]: new Error("error: Azure said no") };
    world.stack({});
  };
  beforeEach(() => world.deployWith({ hpcc_version: "10.2.60" }));

  it("pauses the agents' queues for the update, verifies, and leaves paused what someone else had paused", async () => {
    world.eclWatch.paused = { "hthor.agent": "paused by <ann>" };
    expect((await run(" v10.6.12 ")).json).to.nested.include({ backup: null, "verify.ok": true });
    expect(changes()).to.deep.equal(["config set-all hpcc_version=10.6.12", "preview", "up"]);
    const pauses = world.eclWatch.callsOf("PauseQueue").map(({ body }) => new URLSearchParams(body).get("QueueName"));
    expect(pauses).to.deep.equal(["thor.agent", "dfuserver.dfuserver"]);
    expect(world.eclWatch.paused).to.have.keys("hthor.agent");
    expect(world.scratch.progress.join()).to.include("takes NO backup");
  });

  it("waits for a job that has left its queue, not for one that is in it, and undoes all if time runs out", async () => {
    world.eclWatch.others = ["W1", "W2"].map((Wuid) => ({ Wuid, State: "compiled" }));
    world.kubernetes.objects["/apis/batch/v1/namespaces/hpcc/jobs"] = {
      items: [{ metadata: { name: "hthor-job-w2" } }],
    };
    const { message } = await failureOf(run("10.6.12", { timeout: 3 }));
    expect(message)
      .to.match(/have not ended.*W2.*Nothing was upgraded/s)
      .and.not.include("W1");
    expect(changes().slice(1)).to.deep.equal(["preview", "config set-all hpcc_version=10.2.60"]);
    expect(world.eclWatch.paused).to.deep.equal({});
  });

  it("with --if-needed, pauses the queues only for an update that would end jobs", async () => {
    await run(undefined, { ifNeeded: true });
    expect(changes()).to.deep.equal(["preview", "up"]);
    expect(world.eclWatch.callsOf("PauseQueue")).to.deep.equal([]);
    // As the program does when its update ends jobs.
    const pulumi = join(world.scratch.folder, "pulumi");
    writeFileSync(pulumi, `${readFileSync(pulumi, "utf8")}[ "$1" != preview ] || : > "$HPCC_AKS_DRAIN_FILE"\n`);
    expect((await run(undefined, { ifNeeded: true })).json).to.nested.include({ "verify.ok": true });
    expect(changes().slice(2)).to.deep.equal(["preview", "up"]);
    expect(world.eclWatch.callsOf("PauseQueue")).to.have.length(3);
  });

  it("removes a version that it added, if the preview fails", async () => {
    await world.deployWith({});
    failing("preview*");
    expect((await failureOf(run("9.4.4"))).message).to.include("Nothing was upgraded");
    expect(world.scratch.progress).to.include("error: Azure said no");
    expect(changes().at(-1)).to.equal("config rm hpcc_version");
    expect(world.eclWatch.callsOf("PauseQueue")).to.deep.equal([]);
  });

  it("gives the way on and the way back if the update fails, and --finish then opens the queues", async () => {
    failing("up*");
    expect((await failureOf(run("10.6.12"))).message).to.match(
      /queues are paused.*upgrade --finish --stack dev.*hpcc_version 10.2.60 --stack dev\n {2}HPCC_AKS_ALLOW_DOWNGRADE=true/s,
    );
    expect(world.eclWatch.paused).to.include.keys("hthor.agent", "thor.agent");
    await run(undefined, { finish: true, yes: false });
    expect(world.eclWatch.paused).to.deep.equal({});
  });

  it("resumes the queues with the login that the update has left", async () => {
    const { progress } = world.scratch;
    world.pulumiReplies = { "up*": "Updated.\n" };
    world.stack({});
    progress.push = (line) => {
      if (line.includes("Updated.")) {
        world.eclWatch.login = "jdoe:rotated";
        world.stack({}, { admin_password: "rotated" });
      }
      return 0;
    };
    expect((await run()).json).to.nested.include({ "verify.ok": true });
    expect([world.eclWatch.login, world.eclWatch.paused]).to.deep.equal(["jdoe:rotated", {}]);
  });

  it("resumes the queues and keeps the first error, even if the version cannot be set back", async () => {
    failing("config?set-all*10.2.60*");
    world.eclWatch.intercept = ({ url }) => (url.pathname.includes("WUQuery") ? { status: 403 } : undefined);
    expect((await failureOf(run("10.6.12"))).message).to.include("refused the login");
    expect(world.eclWatch.callsOf("ResumeQueue")).to.not.deep.equal([]);
    expect(world.eclWatch.paused).to.deep.equal({});
    expect(world.scratch.progress.join()).to.include("hpcc_version is still 10.6.12");
  });

  it("checks the sign-in with Microsoft Entra, as verify does", async () => {
    await world.deployWith({ authn_entra: { groups: "Data Engineers" } });
    world.eclWatch.login = `jdoe:${world.outputs.admin_password}`;
    expect((await failureOf(run())).message).to.include("does not send a browser to Microsoft Entra");
  });

  it("fails if a job fails afterwards", async () => {
    world.eclWatch.engines.thor.states = ["failed"];
    const { message, exitCode } = await failureOf(run());
    expect(message).to.match(/FAILED +thor.*The update is done, but.*To go back to 10.2.60/s);
    expect([exitCode, changes()]).to.deep.equal([1, ["preview", "up"]]);
  });

  it("refuses a version that it cannot set, and a script that cannot be asked", async () => {
    for (const typed of ["ten", "", "9.2.0"]) expect((await failureOf(run(typed))).exitCode, typed).to.equal(2);
    expect((await failureOf(run("10.6.12", { yes: false }))).message).to.include("Pass --yes");
    world.stack({ hpcc_image: "platform-core:10.2.60" });
    expect((await failureOf(run("10.6.12"))).message).to.include("hpcc_image names a tag");
    await world.deployWith({}, "code");
    expect((await failureOf(run("10.6.12"))).message).to.include("Change hpcc_version there");
    expect(changes()).to.deep.equal([]);
  });
});
