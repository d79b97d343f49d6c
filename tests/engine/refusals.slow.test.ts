import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { UP, useStack } from "./stack";

describe("a deployment that cannot work", () => {
  const stack = useStack();
  const expectCleanRefusal = async (output: string) => {
    expect(output).to.not.match(/^\s+at |unhandled exception|PromiseRejection/m);
    expect(stack().rehearsal.leftovers()).to.deep.equal([]);
    expect((await stack().state()).deployment.resources.map(({ type }) => type)).to.deep.equal(["pulumi:pulumi:Stack"]);
  };

  it("gets one message with every fault, no stack trace and no resource", async () => {
    const file = join(stack().rehearsal.folder, "htpasswd");
    writeFileSync(file, "alice:hunter2-in-plain\nbob\n");
    stack().configure({
      thor_num_wrokers: 2,
      storage_lz_gb: 1.5,
      hpcc_user_ip_cidr_list: ["banana"],
      my_azure_id: "<your azure account id>",
      aks_admin_ip_cidr_map: { home: "192.168.1.0/24" },
      thor_num_workers: 40,
      aks_max_node_count: 2,
      authn_htpasswd_filename: file,
    });
    await stack().succeed(["config", "set", "--secret", "name_prefix", "Not A Prefix!"]);
    const output = await stack().fail(UP);
    const message = output.slice(output.indexOf("Diagnostics:"));
    const causes = [
      "Did you mean thor_num_workers?",
      'storage_lz_gb = "1.5"',
      '"banana"',
      "never filled in",
      'aks_admin_ip_cidr_map.home = "192.168.1.0/24"',
      "Raise it to 40",
      "Line 1: the password is plain text",
      "Line 2: no colon",
      "- name_prefix: Give",
    ];
    for (const cause of causes) expect(message).to.include(cause);
    expect(message.match(/error:/g)).to.have.length(1);
    expect(output).to.not.include("hunter2");
    await expectCleanRefusal(output);
  });

  it("is told of settings outside config: and under a near namespace", async () => {
    stack().configure({});
    const file = join(stack().rehearsal.folder, "Pulumi.dev.yaml");
    const clean = readFileSync(file, "utf8");
    writeFileSync(file, `${clean}  hpcc:aks_enable_roxie: true\nhpcc-aks:external_storage_desired: true\n`);
    const output = await stack().fail(UP);
    writeFileSync(file, clean);
    expect(output).to.match(/hpcc-aks:external_storage_desired: It is outside `config:`/);
    expect(output).to.match(/hpcc:aks_enable_roxie: Only keys that start with hpcc-aks:/);
    await expectCleanRefusal(output);
  });

  it("shows where it crashed, under the flags of Pulumi.yaml", async () => {
    stack().configure({});
    const bug = join(stack().rehearsal.folder, "bug.cjs");
    writeFileSync(bug, "delete Array.prototype.findLast;");
    const output = await stack().fail(["preview"], { NODE_OPTIONS: `--require ${JSON.stringify(bug)}` });
    expect(output).to.match(/TypeError: .*findLast is not a function\s+at .*components\/.*\.ts:\d+/);
  });

  it("is told at once that kubelogin is missing", async () => {
    stack().configure({});
    const nodeOnly = join(stack().rehearsal.folder, "node-only");
    mkdirSync(nodeOnly);
    symlinkSync(process.execPath, join(nodeOnly, "node"));
    const output = await stack().fail(UP, { PATH: nodeOnly });
    expect(output).to.include("kubelogin is not on the PATH").and.include("az aks install-cli");
    await expectCleanRefusal(output);
  });
});
