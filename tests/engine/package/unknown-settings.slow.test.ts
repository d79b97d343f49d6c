// A program may pass a setting as an Output, whose value a first preview lacks.
import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { SETTINGS } from "../../../components/plan/features";
import { hasPlaceholder } from "../../../components/plan/read";
import { presumeNamedResources } from "../../../rehearsal/azure/presumed";
import { hasRehearsalTools } from "../../../rehearsal/tools";
import { DEPLOYMENTS } from "../../components/deployments";
import { LDAP_SETTINGS } from "../../features/ldap-sample";
import { installedCommand, installInto, isGitCheckout, pack, snapshot, writeProject } from "../../package/install";
import { DNS_ZONE, QUERY_LINE, REQUIRED, THEIRS } from "../../settings";
import { Stack } from "../stack";

describe("the package, with settings that a preview does not know", () => {
  let scratch: string;
  let folder: string;
  let stack: Stack;

  before(async function () {
    if (!hasRehearsalTools() || !isGitCheckout()) this.skip();
    scratch = mkdtempSync(join(tmpdir(), "hpcc-aks-package-"));
    const { tarball } = await pack(await snapshot(join(scratch, "repository")));
    folder = await installInto(join(scratch, "project"), tarball);
    writeProject(folder, "late.ts");
  });
  afterEach(async () => {
    await stack?.close();
    stack = undefined;
  });
  after(() => scratch && rmSync(scratch, { recursive: true, force: true }));

  async function openWith(config) {
    stack = await Stack.open({}, folder);
    stack.configure(config, {});
  }

  const { n } = generateKeyPairSync("rsa", { modulusLength: 2048 }).publicKey.export({ format: "jwk" });
  const head = Buffer.from("AAAAB3NzaC1yc2EAAAADAQABAAABAQA=", "base64");
  const common = {
    ...REQUIRED,
    ...DNS_ZONE,
    tls_issuer: "zerossl",
    container_registry_id: `${THEIRS}/Microsoft.ContainerRegistry/registries/team`,
    cluster_ssh_key: `ssh-rsa ${Buffer.concat([head, Buffer.from(n, "base64url")]).toString("base64")}`,
    zerossl_eab_key_id: "key-id",
    zerossl_eab_hmac_key: "hmac-key",
  };
  const CASES = {
    "a subnet of the user's": {
      ...common,
      ...DEPLOYMENTS["brought-along"],
      cert_manager_registry: "registry.example.com/jetstack",
    },
    "a firewall and backups": {
      ...common,
      cluster_private_cluster: true,
      hpcc_user_ip_cidr_list: "10.0.0.0/8",
      cluster_outbound_type: "userDefinedRouting",
      cluster_firewall_ip: "10.1.4.4",
      backup: true,
      key_vault_id: `${THEIRS}/Microsoft.KeyVault/vaults/team`,
      restore_from: `${THEIRS}/Microsoft.Storage/storageAccounts/older`,
      restore_password: "restore-password",
    },
    "a directory": { ...common, ...LDAP_SETTINGS },
    "logins for queries": { ...common, aks_enable_roxie: true, query_htpasswd: QUERY_LINE },
  };
  const configOf = (settings, late: string[]) => ({
    settings: JSON.stringify(settings),
    late: JSON.stringify(late),
  });

  /** Each resource's inputs, by URN. They are read from a saved plan, since a preview's own output hides secrets. */
  async function plannedInputs() {
    const file = join(scratch, "plan.json");
    await stack.preview(["--save-plan", file, "--show-secrets"], { PULUMI_EXPERIMENTAL: "true" });
    const { resourcePlans } = JSON.parse(readFileSync(file, "utf8"));
    return Object.fromEntries(
      Object.keys(resourcePlans).map((urn) => [urn, resourcePlans[urn].goal?.inputDiff.adds ?? {}]),
    );
  }

  it("has a case for each that it can do without", () => {
    expect(Object.values(CASES).flatMap(Object.keys)).to.include.members(Object.keys(SETTINGS).filter(hasPlaceholder));
  });

  for (const [name, settings] of Object.entries(CASES))
    it(`lists the same resources, and shows no placeholder, with ${name}`, async () => {
      await openWith(configOf(settings, []));
      const texts = Object.entries(settings).map(([key, value]) => [
        key,
        typeof value === "string" ? value : JSON.stringify(value),
      ]);
      presumeNamedResources(stack.azure, Object.fromEntries(texts));
      const known = await plannedInputs();
      stack.configure(configOf(settings, Object.keys(SETTINGS).filter(hasPlaceholder)), {});
      const late = await plannedInputs();
      expect(Object.keys(late)).to.have.members(Object.keys(known));
      // The Secrets of pulls and of git would hold the word in base64.
      const matches = (inputs) => JSON.stringify(inputs).split(/unknown|dW5rbm93b|"10\.0\.0\.0"/).length;
      // A script's own text may hold the word too, but then it does so in both previews.
      expect(Object.keys(late).filter((urn) => matches(late[urn]) > matches(known[urn]))).to.deep.equal([]);
      // ECL Watch's private address is the subnet's last, and not that of the default range.
      const [, { aRecords }] = Object.entries(late).find(([urn]) => urn.endsWith("::hpcc-eclwatch-record"));
      expect(aRecords[0].ipv4Address.startsWith("10.")).to.equal("cluster_firewall_ip" in settings);
    });

  it("refuses the preview if one decides which resources exist", async () => {
    await openWith(configOf({ ...REQUIRED, thor_num_workers: 4 }, ["thor_num_workers"]));
    expect(await stack.fail(["preview"])).to.include("thor_num_workers: A preview needs its value");
    const { stderr } = await installedCommand(folder, stack.rehearsal, "plan");
    expect(stderr).to.include("did not give its settings").and.include("thor_num_workers: A preview needs its value");
  });
});
