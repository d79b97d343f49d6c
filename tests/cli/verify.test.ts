import { expect } from "chai";
import { verify } from "../../cli/verify/command";
import { failureOf, runCommand } from "./support/scratch";
import { certificate, SILENCE } from "./support/server";
import { useWorld } from "./support/world";

describe("hpcc-aks verify", () => {
  const world = useWorld();
  const run = async (options = {}) => {
    const { lines, exitCode } = await verify({ ...world.options, ...options });
    return { lines, exitCode };
  };
  const enginesUsed = () => Object.values(world.eclWatch.workunits).map(({ engine }) => engine);
  beforeEach(() => world.deploy());

  it("runs a job on each engine, trusting the certificate that the cluster holds", async () => {
    expect((await run()).exitCode).to.equal(0);
    expect(enginesUsed()).to.have.members(["hthor", "thor"]);
    expect(Object.values(world.eclWatch.workunits)[0].ecl).to.include("SUM(GROUP, n)");
    expect(world.scratch.progress.join("\n")).to.match(/^thor W[\d-]+: blocked/m);
  });

  it("leaves out a Thor that is disabled, and a login that is not asked for", async () => {
    world.stack({ enable_thor: "False" }, { admin_username: undefined, admin_password: undefined });
    world.eclWatch.login = undefined;
    expect((await run()).exitCode).to.equal(0);
    expect(enginesUsed()).to.deep.equal(["hthor"]);
  });

  it("fails on a wrong answer and on a failed job", async () => {
    world.eclWatch.engines = {
      hthor: { states: ["completed"], total: 7 },
      thor: { states: ["failed"], error: "Out of memory" },
    };
    const { lines, exitCode } = await run();
    expect(lines[0]).to.match(/FAILED +hthor .*"total":7.*should be.*500500/);
    expect(lines[1]).to.match(/FAILED +thor .*ended as failed\. Out of memory$/);
    expect(exitCode).to.equal(1);
  });

  it("reports ESP's exception for one engine, and still runs the other", async () => {
    delete world.eclWatch.engines.thor;
    expect((await run()).lines.join("\n")).to.match(/ok +hthor.*\n.*Invalid cluster name: thor/);
  });

  it("aborts a job that does not finish in time", async () => {
    world.eclWatch.engines.thor.states = ["blocked"];
    expect((await run({ timeout: 2 })).lines[1]).to.include("did not finish in time, and was aborted");
    const aborted = Object.values(world.eclWatch.workunits).filter((workunit) => workunit.aborted);
    expect(aborted.map(({ engine }) => engine)).to.deep.equal(["thor"]);
  });

  it("takes the user's own login from the environment or standard input", async () => {
    world.stack({ enable_thor: "false" }, { admin_username: undefined, admin_password: undefined });
    expect((await failureOf(run())).message)
      .to.include("asks for a login")
      .and.include("HPCC_AKS_PASSWORD");
    process.env.HPCC_AKS_PASSWORD = "wrong-one";
    expect((await failureOf(run())).message)
      .to.include("refused the login of jdoe")
      .and.not.include("wrong-one");
    world.eclWatch.login = "ann: two words";
    const args = ["verify", "--username", "ann", "--password-stdin", "--json"];
    const { code, stdout } = await runCommand(world.scratch.folder, args, " two words\r\n");
    expect([code, JSON.parse(stdout).ok]).to.deep.equal([0, true]);
  });

  it("sends no login to a server whose certificate it cannot trust", async () => {
    world.kubernetes.secrets["eclwatch-public-eclwatch-tls"] = certificate("another", "eclwatch.hpcc.internal").cert;
    expect((await failureOf(run())).message).to.match(/self.signed certificate/);
    world.stack({}, { tls_issuer: "letsencrypt" });
    expect((await failureOf(run())).message).to.match(/self.signed certificate/);
    const caFile = world.scratch.write("ca.pem", world.eclWatch.identity.cert);
    world.stack({ a_record_name: "other" });
    expect((await failureOf(run({ caFile }))).message).to.include("altnames");
    expect(world.eclWatch.requests).to.have.length(0);
  });

  it("finds the Secret by a host name's first label, and holds the certificate to that name", async () => {
    world.kubernetes.secrets = { "eclwatch-public-localhost-tls": world.eclWatch.identity.cert };
    world.stack({}, { eclwatch_url: world.eclWatch.url.replace("127.0.0.1", "localhost") });
    expect((await failureOf(run())).message).to.match(/Host: localhost.*altnames/);
  });

  it("takes the certificate from a file when the cluster does not give it", async () => {
    world.kubernetes.secrets = {};
    expect((await failureOf(run())).message)
      .to.include("eclwatch-public-eclwatch-tls")
      .and.include("--ca-file");
    expect((await failureOf(run({ caFile: world.scratch.write("ca.pem", "") }))).message).to.include("no PEM");
    expect((await run({ caFile: world.scratch.write("ca.pem", world.eclWatch.identity.cert) })).exitCode).to.equal(0);
  });

  it("tells silence and a strange answer from a refused login", async () => {
    world.eclWatch.intercept = () => ({ body: "<html>" });
    expect((await failureOf(run())).message).to.include("not in JSON");
    world.eclWatch.intercept = () => SILENCE;
    const { message, exitCode } = await failureOf(run({ timeout: 2 }));
    expect(message).to.include("could not be reached: No answer came in time");
    expect(exitCode).to.equal(3);
  });
});
