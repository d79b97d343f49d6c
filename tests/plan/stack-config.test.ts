import { expect } from "chai";
import { draftOf } from "../../cli/stack/config";
import { findProject, readStackFile } from "../../cli/stack/project";
import { misplacedSettings } from "../../components/plan/misplaced";
import { configSizeFaults } from "../../components/settings/limits";
import { isError } from "../../components/util/diagnostics";
import { useScratch } from "../cli/support/scratch";
import { HTPASSWD_LINE, REQUIRED } from "../settings";
import { byLevel, faultsOf, named, planOf } from "./support";

describe("a setting in the wrong place", () => {
  const blamed = (key: string, project = "hpcc-aks") => misplacedSettings(project, [key], {}).map((f) => f.key);

  it("is noticed under a near namespace", () => {
    for (const namespace of ["hpcc", "aks", "hpcc_aks", "HPCC-AKS", "hpccaks", "hpc-aks", "aks-hpcc", "azure-native"])
      expect(blamed(`${namespace}:external_storage_desired`), namespace).to.have.length(1);
    expect(blamed("hpcc:externalStorageDesired")).to.have.length(1);
    expect(blamed("hpcc-aks:external_storage_desired", "analytics")).to.have.length(1);
  });

  it("is not another package's key, or another project's", () => {
    const others = ["azure-native:location", "kubernetes:debug", "pulumi:tags", "hpcc:owner", "aws:region"];
    for (const key of [
      ...others,
      "network:aks_azure_region",
      "hpcc-aks-dev:debug",
      "hpcc-aks2:debug",
      "hpcc-aks:debug",
    ])
      expect(blamed(key), key).to.deep.equal([]);
  });

  it("gets only a warning if it is also in the right place", () => {
    expect(byLevel(misplacedSettings("hpcc-aks", ["hpcc:debug", "hpcc-aks:debug"], {}))).to.deep.equal({
      faults: [],
      warnings: [
        "hpcc:debug: Only keys that start with hpcc-aks: are read, so it has no effect. Remove it: hpcc-aks:debug holds.",
      ],
    });
  });
});

describe("a stack's file", () => {
  const scratch = useScratch();
  const required = Object.entries(REQUIRED).map(([key, value]) => `  hpcc-aks:${key}: ${value}\n`);
  const assessed = (more: string) => {
    scratch.write("Pulumi.dev.yaml", `encryptionsalt: v1:a\nconfig:\n${required.join("")}${more}\n`);
    const { diagnostics } = draftOf(readStackFile(findProject(scratch.folder), "dev"), scratch.folder);
    return { faults: diagnostics.filter(isError) };
  };

  for (const [text, message] of Object.entries({
    "hpcc-aks:external_storage_desired: true": "outside `config:` in Pulumi.dev.yaml",
    "external_storage_desired: true": "outside `config:`",
    "Config:\n  hpcc-aks:external_storage_desired: true": "outside `config:`",
    "  hpcc:external_storage_desired: true": "Only keys that start with hpcc-aks:",
  })) {
    it(`is refused with ${JSON.stringify(text)}`, () => {
      const { faults } = assessed(text);
      expect(faults).to.have.length(1);
      expect(faults[0].message).to.include(message).and.include("Write it as hpcc-aks:external_storage_desired");
    });
  }

  it("is refused with a message if it nests without end, or repeats a key", () => {
    for (const value of ["&a { b: *a }", "[".repeat(150) + "]".repeat(150), "[".repeat(5000) + "]".repeat(5000)])
      expect(() => assessed(`  hpcc-aks:extra_tags: ${value}`)).to.throw(/Pulumi.dev.yaml: It is nested more than 100/);
    expect(() => assessed("  hpcc-aks:admin_username: x")).to.throw("line 7 repeats hpcc-aks:admin_username");
  });

  it("is refused if Pulumi could not pass it on, even where the large value is encrypted", () => {
    const secure = (bytes: number) =>
      `  hpcc-aks:authn_htpasswd: { secure: "v1:AAAA:${Buffer.alloc(bytes).toString("base64")}" }`;
    expect(assessed(secure(125 * 1024)).faults).to.deep.equal([]);
    const { faults } = assessed(secure(139_000));
    expect(faults.map(({ key }) => key)).to.deep.equal(["authn_htpasswd"]);
    expect(faults[0].message).to.include("limit is 128 KiB").and.include("authn_htpasswd_filename");
  });
});

describe("the size of settings", () => {
  it("may be just what Linux allows in one variable, with its name and a closing NUL", () => {
    const room = 128 * 1024 - 'PULUMI_CONFIG={"a:b":""}\0'.length;
    expect(configSizeFaults({ "a:b": "x".repeat(room) })).to.deep.equal([]);
    expect(configSizeFaults({ "a:b": "x".repeat(room + 1) })).to.have.length(1);
  });

  it("allows the 1,700 logins that the reference page states", () => {
    const logins = Array.from({ length: 1700 }, (_, index) => `user.nr.${index}${HTPASSWD_LINE.slice(5)}\n`).join("");
    expect(configSizeFaults({ ...REQUIRED, authn_htpasswd: logins })).to.deep.equal([]);
  });

  it("is checked before a value given in code is read", () => {
    const loop: Record<string, unknown> = {};
    loop.a = loop;
    for (const key of ["extra_tags", "cluster_admins", "debug"]) {
      expect(faultsOf({ [key]: loop })[0].message).to.include("nested more than 100");
      expect(faultsOf({ [key]: "a: b\n".repeat(200_000) })[0].message).to.include("limit of 512 KiB");
    }
  });
});

describe("a suspicious value", () => {
  const PRIVATE = { cluster_private_cluster: true, hpcc_user_ip_cidr_list: "10.0.0.0/8" };
  const tags = (count: number) => ({ extra_tags: named(Array(count).fill("x")) });
  // prettier-ignore
  for (const [warning, quiet, change] of [
    ["198.51.100.7/8 is read as 198.0.0.0/8, which is 16,777,216 addresses", { hpcc_user_ip_cidr_list: "198.0.0.0/8" }, { hpcc_user_ip_cidr_list: "198.51.100.7/8" }],
    ["is read as 203.0.113.0/24", { extra_tags: { a: "203.0.113.7/24" } }, { aks_admin_ip_cidr_map: { a: "203.0.113.7 / 24" } }],
    ["refuse more than 15. Remove 1,", { ...PRIVATE, ...tags(10) }, tags(11)],
    ["private DNS zone", tags(30), PRIVATE],
    ["Did you mean westeurope?", { allowed_regions: "eastus,westeurop" }, { aks_azure_region: "westeurop" }],
    ["Azure may refuse a name", {}, { cluster_api_host_name: "windows" }],
    ["Nodes take the subnet's lowest", { ...PRIVATE, hpcc_internal_ip: "10.1.0.15" }, { hpcc_internal_ip: "10.1.0.14" }],
  ] as const) {
    it(`is accepted with the warning "${warning}"`, () => {
      expect(planOf(quiet).warnings.join()).to.not.include(warning);
      expect(planOf({ ...quiet, ...change }).warnings.join()).to.include(warning);
    });
  }
});
