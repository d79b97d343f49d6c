// A stack in a rehearsal of its own, for tests under the real engine.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { parse, stringify } from "yaml";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { isSecretSetting } from "../../components/plan/read";
import { findChart } from "../../rehearsal/charts";
import { Rehearsal } from "../../rehearsal/rehearsal";
import { hasRehearsalTools } from "../../rehearsal/tools";
import { encrypt } from "../passphrase";
import { REQUIRED } from "../settings";

export class Stack {
  /** All that Pulumi has printed. */
  transcript = "";

  private constructor(readonly rehearsal: Rehearsal) {}

  /** @param program The folder of a Pulumi project. Left out, it is this one. */
  static async open(settings = {}, program?: string, images = []) {
    const stack = new Stack(await Rehearsal.open(mkdtempSync(join(tmpdir(), "hpcc-aks-test-")), { program, images }));
    stack.configure(settings);
    return stack;
  }

  get azure() {
    return this.rehearsal.azure;
  }

  get world() {
    return this.rehearsal.world;
  }

  /**
   * Makes the config the required settings and these, and nothing else. Faster than one `config set` each.
   * A setting that is always a secret is encrypted.
   */
  configure(settings, required: object = REQUIRED) {
    const [project, file] = ["Pulumi.yaml", "Pulumi.dev.yaml"].map((name) => join(this.rehearsal.folder, name));
    const { name } = parse(readFileSync(project, "utf8"));
    const document = parse(readFileSync(file, "utf8"));
    const sealed = (value) => ({
      secure: encrypt(document.encryptionsalt, typeof value === "string" ? value : JSON.stringify(value)),
    });
    const entries = Object.entries({ ...required, ...settings }).filter(([, value]) => value !== undefined);
    const config = entries.map(([key, value]) => [`${name}:${key}`, isSecretSetting(key) ? sealed(value) : value]);
    writeFileSync(file, stringify({ ...document, config: Object.fromEntries(config) }));
  }

  /** Does what the guard's refusal says, and returns that refusal. The guard must have refused. */
  async consent(args = ["preview"], env = {}) {
    const refusal = await this.fail(args, env);
    const command = /pulumi (config set confirm \S+ --stack [\w/-]+)/.exec(refusal)?.[1];
    expect(command, diagnostics(refusal)).to.be.a("string");
    await this.succeed(command.split(" "));
    return refusal;
  }

  async attempt(args: string[], env = {}) {
    const result = await this.rehearsal.pulumi(["--non-interactive", ...args], { env });
    this.transcript += result.output;
    return result;
  }

  async succeed(args: string[], env = {}) {
    const result = await this.attempt(args, env);
    expect(result.code, `pulumi ${args.join(" ")}\n${diagnostics(result.output)}`).to.equal(0);
    return result;
  }

  /** Returns what the failing command printed. */
  async fail(args: string[], env = {}) {
    const { code, output } = await this.attempt(args, env);
    expect(code, `pulumi ${args.join(" ")} should fail\n${diagnostics(output)}`).to.not.equal(0);
    return output;
  }

  /** Returns what the providers were asked to do, as `action Kind name`. */
  async acting(args: string[], env = {}) {
    const start = this.world.log.length;
    await this.succeed(args, env);
    return this.actionsSince(start);
  }

  actionsSince(start: number) {
    return this.world.log.slice(start).map(({ action, kind, name }) => `${action} ${kind} ${name}`);
  }

  up(...flags: string[]) {
    return this.acting([...UP, ...flags]);
  }

  destroy(...flags: string[]) {
    return this.acting([...DESTROY, ...flags]);
  }

  /** The steps of a preview, other than those that change nothing. */
  async preview(flags: string[] = [], env = {}) {
    const { steps = [] } = JSON.parse((await this.succeed(["preview", "--json", ...flags], env)).stdout);
    return changesIn(steps);
  }

  async outputs() {
    // Not through `attempt`: the transcript is searched for secrets.
    return JSON.parse((await this.rehearsal.pulumi(["stack", "output", "--json", "--show-secrets"])).stdout);
  }

  async state() {
    return JSON.parse((await this.succeed(["stack", "export"])).stdout);
  }

  /** The objects of a kind in a namespace, such as `pods`. */
  async objects(plural: string, namespace = "hpcc") {
    return (await this.rehearsal.kubernetes()).list(`/api/v1/namespaces/${namespace}/${plural}`);
  }

  async close() {
    await this.rehearsal.close();
    rmSync(this.rehearsal.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const UP = ["up", "--yes", "--skip-preview"];
export const DESTROY = ["destroy", "--yes", "--skip-preview"];

export function changesIn(steps) {
  return steps
    .filter(({ op }) => op !== "same")
    .map(({ op, urn, newState, oldState, detailedDiff }) => {
      const [, , type, name] = urn.split("::");
      const [inputs, oldInputs, diffs] = [newState?.inputs, oldState?.inputs, Object.keys(detailedDiff ?? {})];
      return { op, urn, name, kind: type.split(":").pop(), inputs, oldInputs, diffs };
    });
}

function diagnostics(printed: string) {
  // The stack's outputs come last, and are long enough to push the errors out.
  const output = printed.replace(/^Outputs:\n[^]*?^(?=Resources:)/m, "");
  return output.slice(
    Math.max(output.lastIndexOf("Diagnostics:"), output.lastIndexOf('"diagnostics"'), output.length - 6000, 0),
  );
}

/**
 * Gives the enclosing `describe` one stack, through the returned function. Its tests are skipped without the tools.
 *
 * @param prepare Runs once, before the tests.
 */
export function useStack(settings = {}, prepare?: (stack: Stack) => Promise<unknown>): () => Stack {
  let stack: Stack;
  before(async function () {
    if (!hasRehearsalTools()) this.skip();
    stack = await Stack.open(settings);
    await prepare?.(stack);
  });
  after(() => stack?.close());
  return () => stack;
}

/** Like `it`, for a test that means nothing unless HPCC's real chart is installed. */
export function itWithChart(title: string, test: () => Promise<void>, version = NEWEST_HPCC) {
  (findChart(version) ? it : it.skip)(title, test);
}
