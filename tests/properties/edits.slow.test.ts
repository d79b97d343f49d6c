// Random edits of deployed stacks. What an edit would do is judged apart from the guard: the same settings are deployed
// on an empty state, where it has nothing to compare, and the resources of the two deployments are compared.
import { expect } from "chai";
import fc from "fast-check";
import { deploy } from "../../components";
import { resolvePlan } from "../../components/program/resolve";
import { type Deployment, deployInProcess } from "../components/in-process";
import { THEIR_LAKE, THEIR_SHARE, THEIR_SUBNET } from "../settings";

const SAMPLES = Number(process.env.HPCC_AKS_SAMPLES ?? 60);
const SEED = Number(process.env.HPCC_AKS_SEED ?? 20261225);

const THEIRS = { resource_group: "old", dali_account: "dali", services_account: "svc", data_accounts: "one,two" };
const ZONES = { inbox: {}, lake: { existing: THEIR_LAKE } };
const BASES = [
  {},
  { name_prefix: "team-a", enable_premium_storage: true, storage_data_accounts: 3 },
  { cluster_subnet_id: THEIR_SUBNET },
  { existing_storage: THEIRS },
  { components: "vnet,storage" },
  { landing_zones: ZONES },
  { landing_zones: { inbox: {} }, existing_storage: THEIRS },
];

/**
 * external_storage_desired when the stack was deployed, and in the edit. A program cannot see the state's flags, so
 * `pulumi state unprotect` changes nothing for it; the engine's tests show that.
 */
const PERSISTENCE = {
  "on, with or without the flags": [true, true],
  off: [false, false],
  "just turned on": [false, true],
  "just turned off": [true, false],
};

/** Undefined removes the setting. */
const VALUES = {
  aks_azure_region: ["eastus2", "East US"],
  name_prefix: ["other", "teama", "HPCC", undefined],
  components: ["vnet", "vnet,aks", "vnet,storage", "vnet,storage,aks", undefined],
  enable_premium_storage: [true, undefined],
  storage_data_accounts: [1, 2, 3],
  existing_storage: [
    ...["one,two", "two,one", "one", "one,two,three"].map((data_accounts) => ({ ...THEIRS, data_accounts })),
    { ...THEIRS, services_account: "other" },
    undefined,
  ],
  landing_zones: [
    ZONES,
    { inbox: { size_gb: 5 } },
    { outbox: {}, lake: ZONES.lake },
    { ...ZONES, inbox: { existing: THEIR_SHARE } },
    { ...ZONES, lake: { existing: THEIR_SHARE } },
    undefined,
  ],
  vnet_cidr: ["10.9.0.0/21", "10.1.0.0/20"],
  cluster_subnet_id: [THEIR_SUBNET, `${THEIR_SUBNET}2`, undefined],
  storage_data_gb: [500],
  hpcc_namespace: ["analytics"],
  extra_tags: [{ team: "etl" }],
  aks_enable_roxie: [true],
  infrastructure_pipeline_allowed_ip_ranges: ["198.51.100.0/24"],
};

const edits = fc
  .uniqueArray(fc.constantFrom(...Object.keys(VALUES)), { minLength: 1, maxLength: 3 })
  .chain((keys) => fc.record(Object.fromEntries(keys.map((key) => [key, fc.constantFrom(...VALUES[key])]))));
const samples = fc.sample(fc.record({ base: fc.constantFrom(...BASES), edit: edits }), {
  seed: SEED,
  numRuns: SAMPLES,
  unbiased: true,
});

const beforeAnyResource = (settings) => resolvePlan(settings, Promise.resolve(undefined)).then(() => undefined);
const given = (settings) => Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
const ofKind = ({ resources }: Deployment, pattern: RegExp) => resources.filter(({ kind }) => pattern.test(kind));

/** What the engine would delete, or replace, to get from one deployment to the other. */
function gone(before: Deployment, after: Deployment, kinds: RegExp) {
  const identity = ({ name, id, inputs }) => [name, id, inputs.location, inputs.kind].join();
  return ofKind(before, kinds).filter((resource) => !ofKind(after, kinds).map(identity).includes(identity(resource)));
}

function harmOf(before: Deployment, after: Deployment) {
  const mounts = (deployment) =>
    ofKind(deployment, /^PersistentVolume$/)
      .filter(({ name }) => name.startsWith("hpcc-"))
      .map(({ name, inputs }) => ({ name, ...inputs.spec.csi.volumeAttributes }))
      .map(({ name, resourceGroup, storageAccount: account, shareName, containerName }) => ({
        zone: /^hpcc-(zone|mount)-/.test(name),
        place: `${name} ${resourceGroup} ${account} ${shareName ?? containerName}`,
        account,
      }));
  const planes = (deployment) =>
    mounts(deployment)
      .flatMap(({ zone, place }) => (zone ? [] : place))
      .sort()
      .join();
  const subnet = ({ outputs }) => outputs.private_subnet_id;
  const deleted = gone(before, after, /^(StorageAccount|BlobContainer|FileShare)$/);
  if (deleted.length > 0) return { harm: "deleted", accounts: deleted.map(({ inputs }) => inputs.accountName) };
  const accounts = before.outputs.storage_accounts;
  const remounted = planes(before) && planes(after) && planes(before) !== planes(after);
  if (remounted || String(accounts) !== String(after.outputs.storage_accounts)) return { harm: "unmounted", accounts };
  const left = mounts(before).filter(({ place }) => !mounts(after).some((mount) => mount.place === place));
  if (planes(after) && left.length > 0) return { harm: "unmounted", accounts: left.map(({ account }) => account) };
  if (gone(before, after, /^(VirtualNetwork|Subnet)$/).length > 0 || subnet(before) !== subnet(after))
    return { harm: "cut off", accounts };
  return { harm: "none", accounts: [] };
}

const WARNINGS = {
  deleted: "deletes HPCC's data.",
  unmounted: "deletes HPCC's data",
  "cut off": "unmounts HPCC's data",
};

describe(`random edits of deployed stacks (seed ${SEED})`, () => {
  const deployments = new Map<string, Deployment>();
  const seen = new Set<string>();
  const deployed = async (settings) => {
    const key = JSON.stringify(settings);
    if (!deployments.has(key)) deployments.set(key, await deployInProcess(settings));
    return deployments.get(key);
  };

  it("lose no storage while external_storage_desired is true, and none without a warning while it is false", async () => {
    for (const { base, edit } of samples) {
      const settings = given({ ...base, ...edit });
      const after = await deployed(settings).catch((error) => void expect(error.message).to.match(/invalid/));
      if (!after) continue;
      for (const [state, [was, is]] of Object.entries(PERSISTENCE)) {
        const about = JSON.stringify({ base, state, edit });
        const before = await deployed(was ? { ...base, external_storage_desired: true } : base);
        const { harm, accounts } = harmOf(before, after);
        seen.add(harm);

        const mustRefuse = is && harm !== "none";
        // This tier cannot replace a resource, so an edit that may go ahead runs only until its first one.
        const options = { run: mustRefuse ? deploy : beforeAnyResource };
        const { refusal, deployment } = await deployInProcess(
          { ...settings, external_storage_desired: is },
          before,
          options,
        ).then(
          (deployment) => ({ deployment, refusal: undefined }),
          ({ deployment, message }) => ({ deployment, refusal: message }),
        );
        // No live cluster moves to another subnet, whatever becomes of its data.
        if (!mustRefuse && refusal?.includes("Azure cannot change these on a live cluster: cluster_subnet_id"))
          continue;
        expect(refusal !== undefined, `${about} ${refusal}`).to.equal(mustRefuse);
        expect(ofKind(deployment, /^(?!Stack$)/), about).to.deep.equal([]);
        const said = refusal ?? deployment.warnings.filter((warning) => /HPCC's data/.test(warning)).join("\n");
        if (harm === "none") expect(said, about).to.not.match(/deletes|unmounts/);
        else {
          for (const account of accounts) expect(said, about).to.include(account);
          expect(said, about).to.match(new RegExp(Object.keys(edit).join("|")));
          expect(said, about).to.include(is ? "refused while external_storage_desired is true" : WARNINGS[harm]);
        }
      }
    }
  });

  it("and those edits do every kind of harm", () => {
    expect([...seen]).to.have.members([...Object.keys(WARNINGS), "none"]);
  });
});
