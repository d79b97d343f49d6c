import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { HTPASSWD_LINE } from "../settings";
import { expectNoneExposed, expectNothingLeft, expectRunning, secretText } from "./expectations";
import { itWithChart, UP, useStack } from "./stack";

const ACCOUNTS = {
  resource_group: "left-by-terraform",
  dali_account: "adminsvc1af",
  services_account: "adminsvc2blob",
  data_accounts: ["data1blob", "data2blob"],
};

describe("accounts that the Terraform left, with the user's own logins and registry", () => {
  const stack = useStack();
  const theirs = () => Object.values(stack().world.resources).filter(({ id }) => id.includes("left-by-terraform"));
  const contents = () => JSON.stringify(theirs().map(({ id, body }) => [id, body]));
  const admitted = () => theirs().flatMap(({ computed }) => Object.keys(computed.admitted ?? {}));
  let settings: object;
  let before: string;

  it("attaches them, makes no account, and opens each firewall to the node subnet", async () => {
    const file = join(stack().rehearsal.folder, "my users.txt");
    writeFileSync(file, `\uFEFF# team\r\n\r\n${HTPASSWD_LINE}\r\n\r\n`);
    settings = {
      existing_storage: ACCOUNTS,
      external_storage_desired: true,
      authn_htpasswd_filename: file,
      hpcc_image: "registry.example.com/team/platform-ml",
      hpcc_image_username: "robot",
    };
    stack().configure(settings);
    await stack().succeed(["config", "set", "--secret", "hpcc_image_password", "registry-token-1234"]);
    await stack().succeed([
      "config",
      "set",
      "--secret",
      "helm_values",
      '{"global": {"env": [{"name": "TOKEN", "value": "value-that-is-secret"}]}}',
    ]);
    await stack().preview();
    before = contents();
    await stack().up();
    expect(
      stack()
        .azure.all("StorageAccount")
        .every(({ foreign }) => foreign),
    ).to.equal(true);
    expect(admitted()).to.deep.equal(Array(4).fill((await stack().outputs()).private_subnet_id.toLowerCase()));
  });

  itWithChart("mounts each plane where the Terraform did, and leaves its permissions alone", async () => {
    await expectRunning(stack());
    const volumes = await (await stack().rehearsal.kubernetes()).list("/api/v1/persistentvolumes");
    const sourceOf = (claim) =>
      volumes.find(({ spec }) => spec.claimRef.name === claim).spec.csi.volumeHandle.replace("left-by-terraform#", "");
    const mounts = (await stack().objects("pods")).flatMap(({ spec }) =>
      spec.containers.flatMap(({ volumeMounts }) =>
        volumeMounts.flatMap(({ name, mountPath }) => {
          const claim = spec.volumes.find((volume) => volume.name === name).persistentVolumeClaim?.claimName;
          return claim ? `${mountPath.replace("/var/lib/HPCCSystems/", "")} ${sourceOf(claim)}` : [];
        }),
      ),
    );
    expect([...new Set(mounts)]).to.have.members([
      "dalistorage adminsvc1af#dali",
      "queries adminsvc2blob#dll",
      "sashastorage adminsvc2blob#sasha",
      "debug adminsvc2blob#debug",
      "dropzone adminsvc2blob#mydropzone",
      "hpcc-data/d1 data1blob#data",
      "hpcc-data/d2 data2blob#data",
    ]);
    expect(volumes.filter(({ spec }) => spec.csi.volumeAttributes.mountPermissions)).to.deep.equal([]);
  });

  it("mounts a Windows htpasswd file as clean lines, and keeps the user's secrets secret", async () => {
    expect(await secretText(stack(), "hpcc-htpasswd", "htpasswd")).to.equal(`${HTPASSWD_LINE}\n`);
    expect(JSON.parse(await secretText(stack(), "hpcc-registry", ".dockerconfigjson"))).to.deep.equal({
      auths: { "registry.example.com": { username: "robot", password: "registry-token-1234" } },
    });
    expect(await stack().outputs()).to.not.have.property("admin_password");
    await expectNoneExposed(stack(), {
      hash: HTPASSWD_LINE.slice(13),
      token: "registry-token-1234",
      values: "value-that-is-secret",
    });
  });

  it("puts back a rule that someone has taken out", async () => {
    theirs().find(({ computed }) => computed.admitted).computed.admitted = {};
    expect(await stack().up()).to.have.length(1);
    expect(admitted()).to.have.length(4);
  });

  it("refuses to reorder them", async () => {
    stack().configure({
      ...settings,
      hpcc_image_username: undefined,
      existing_storage: { ...ACCOUNTS, data_accounts: ["data2blob", "data1blob"] },
    });
    const start = stack().world.log.length;
    expect(await stack().fail(UP)).to.include(
      "reorders the storage accounts adminsvc1af, adminsvc2blob, data1blob, data2blob",
    );
    expect(stack().actionsSince(start)).to.deep.equal([]);
  });

  it("names a misspelt account, zone or group before it changes anything", async () => {
    stack().rehearsal.presumes = false;
    const existing_storage = { ...ACCOUNTS, data_accounts: ["data1blob", "data3blob"], dali_protocol: "smb" };
    stack().configure({
      existing_storage,
      aks_dns_zone_name: "typo.example.com",
      aks_dns_zone_resource_group_name: "dns",
      cluster_admins: "No Such Group",
    });
    const start = stack().world.log.length;
    const output = await stack().fail(UP);
    for (const cause of [
      "no account data3blob",
      "Set dali_protocol to nfs",
      "no such DNS zone",
      'cluster_admins = "No Such Group"',
    ])
      expect(output).to.include(cause);
    expect(stack().actionsSince(start)).to.deep.equal([]);
  });

  it("leaves them as they were on destroy", async () => {
    await stack().destroy();
    await expectNothingLeft(stack());
    expect(contents()).to.equal(before);
    expect(admitted()).to.deep.equal([]);
  });
});
