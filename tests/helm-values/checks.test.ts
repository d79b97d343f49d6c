import { expect } from "chai";
import { formatDiagnostic } from "../../components/util/diagnostics";
import { DNS_ZONE } from "../settings";
import { faultsOf, planOf, refusalOf, type Typed } from "../plan/support";

const AZURE = "service.beta.kubernetes.io/azure-";
const ROOT = "/var/lib/HPCCSystems";
const SIX = ["dali", "dll", "sasha", "debug", "mydropzone", "data"].map((name) => ({ name }));
const FILES = { prefix: "/more", storageClass: "azurefile-csi", storageSize: "1Gi" };
const ROXIE = { aks_enable_roxie: true };
const ETL = { node_pools: { etl: { role: "general", labels: { team: "etl" } } } };

const planes = (given) => ({ storage: { planes: given } });
const more = (plane) => planes({ more: { category: "data", prefix: "/more", ...plane } });
const eclwatch = (entry) => ({ esp: { eclwatch: entry } });
const visibilities = (given) => ({ global: { visibilities: given } });
const sql = (service, entry = {}) => ({
  esp: { sql: { application: "sql2ecl", auth: "none", service: { servicePort: 8510, ...service }, ...entry } },
});
const thor = (entry) => ({ thor: { thor: entry } });
const workers = (placement) => ({ placements: { "thorworker-": { placement } } });
const issuers = (given) => ({ certificates: { issuers: given } });
const CLIENTS = { trustClients: [{ commonName: "partner.example.com" }] };
const TRUSTING = { ...ROXIE, enable_internal_tls: true };
const openRoxie = (service, entry = {}) => ({
  roxie: { roxie: { services: { roxie: { visibility: "users", ...CLIENTS, ...service } }, ...entry } },
});
const DIRECT_ACCESS = { direct: { application: "directio", service: { servicePort: 7200, visibility: "cluster" } } };

function ours(typed: Typed = {}) {
  return planOf(typed).values.ours;
}

/** Each is helm_values, what the one message says after "helm_values", and other settings. */
type Case = [object, RegExp, Typed?];

// prettier-ignore
const REFUSED: Case[] = [
  [planes(SIX.slice(1)), /^.storage.planes: This would unmount the stack's storage.* dali\./],
  [planes({ data: { disabled: true } }), /^.storage.planes: .*disables data/],
  [{ storage: null }, /^.storage.planes: .*dali, dll, sasha/],
  [planes({ dali: { pvc: "other" } }), /^.storage.planes.dali.pvc = "other": .*set it to hpcc-dali/],
  [planes({ dali: { pvc: null } }), /^.storage.planes.dali.pvc: /],
  [planes({ dll: { category: "data" } }), /^.storage.planes.dll.category/],
  [planes({ data: { prefix: "/data" } }), /^.storage.planes.data.prefix/],
  [planes({ data: { numDevices: 3 } }), /^.storage.planes.data.numDevices = 3: .*set it to 2/],
  [planes({ data: { numMounts: 1 } }), /^.storage.planes.data.numMounts/],
  [planes({ data: { subPath: "new" } }), /^.storage.planes.data.subPath/],
  [planes({ dali: { components: ["thor"] } }), /^.storage.planes.dali.components/],
  [planes({ dali: { storageClass: "azurefile-csi" } }), /^.storage.planes.dali.storageClass.*empty claim/],
  [planes([{ name: "new", category: "dali", ...FILES }, ...SIX]), /^.storage.planes.new: As the first plane.* dali/],
  [planes([{ name: "new", category: "data", ...FILES }, ...SIX]), /^.storage.planes.new: .*List it after/],
  [planes([{ name: "new", category: "spill", ...FILES, prefix: `${ROOT}/queries` }, ...SIX]), /new.prefix: .*over the stack's plane dll/],
  [more({ ...FILES, prefix: `${ROOT}/hpcc-data/d2` }), /more.prefix: .*over the stack's plane data/],
  [{ dali: [{ name: "dali" }] }, /^.dali: .*one Dali, mydali/],
  [{ dali: { second: { auth: "none" } } }, /^.dali: .*one Dali/],
  [{ ...more({ ...FILES, category: "dali" }), dali: { mydali: { daliPlane: "more" } } }, /^.dali.mydali.daliPlane.*empty store/],
  [more({ pvc: "mine" }), /^.storage.planes.more.pvc = "mine": Nothing makes this claim/],
  [more({ ...FILES, numDevices: 2 }), /"hpcc-more-pvc-1": Nothing makes/],
  [planes({ data: { aliases: [{ name: "a", prefix: "/a", pvc: "mine", mode: ["random"] }] } }), /data.aliases = "mine-1"/],
  [more({ ...FILES, storageClass: "" }), /more.storageClass.*Azure disks/],
  [thor({ spillPlane: "fast" }), /^.thor.thor.spillPlane = "fast": There is no such plane/],

  [{ dali: { mydali: { service: { visibility: "users" } } }, dafilesrv: DIRECT_ACCESS }, /^.dali.mydali.service.visibility = "users": .*no login/],
  [sql({ visibility: "users" }, CLIENTS), /^.esp.sql.service.visibility = "users": .*no login/],
  [sql({ visibility: "users" }, { ...CLIENTS, tls: false }), /^.esp.sql.service.visibility = "users": .*no login/, TRUSTING],
  [openRoxie({ tls: true }), /^.roxie.roxie.services.roxie.visibility = "users": .*no login/, TRUSTING],
  [openRoxie({}, { certificate: "own" }), /^.roxie.roxie.services.roxie.visibility = "users": .*no login/, TRUSTING],
  [{ esp: [{ name: "eclservices" }] }, /^.esp: ECL Watch would be removed.*\{name: eclwatch\}/],
  [{ esp: { eclqueries: null } }, /^.esp: The query service would be removed/, ROXIE],
  [{ esp: [{ name: "eclwatch" }, { name: "eclwatch", auth: "none" }] }, /^.esp.eclwatch: .*twice/],
  [eclwatch({ hpa: "wide" }), /^.esp.eclwatch.hpa = "wide": .*global.hpas/],
  [eclwatch({ application: "sql2ecl" }), /^.esp.eclwatch.application/],
  [eclwatch({ service: { servicePort: 8010 } }), /^.esp.eclwatch.service.servicePort = 8010/],
  [eclwatch({ service: { visibility: "cluster" } }), /^.esp.eclwatch.service.visibility: .*no longer answer/],
  [eclwatch({ service: { visibility: "global" } }), /^.esp.eclwatch.service.visibility: .*open to everyone/],
  [eclwatch({ service: { annotations: { [`${AZURE}pip-name`]: "mine" } } }), /annotations.*pip-name: .*another address/],
  [eclwatch({ service: { annotations: { [`${AZURE}allowed-service-tags`]: "Internet" } } }), /allowed-service-tags/],
  [eclwatch({ service: { loadBalancerSourceRanges: [] } }), /^.esp.eclwatch.service.loadBalancerSourceRanges: .*everyone/],
  [visibilities({ users: { loadBalancerSourceRanges: null } }), /^.global.visibilities.users.loadBalancerSourceRanges: .*everyone/],
  [visibilities({ users: { loadBalancerSourceRanges: ["0.0.0.0/1", "128.0.0.0/1"] } }), /lose its allow-list.*hpcc_user_ip_cidr_list/],
  [visibilities({ users: { loadBalancerSourceRanges: ["192.0.2.1/32"] } }), /only stands for your address/],
  [visibilities({ users: { ingress: [] } }), /^.global.visibilities.users.ingress/],
  [eclwatch({ auth: "none" }), /^.esp.eclwatch.auth: ECL Watch would lose the stack's login/],
  [{ esp: { eclqueries: { auth: "none" } } }, /^.esp.eclqueries.auth: The query service/, { ...ROXIE, ...DNS_ZONE }],
  [eclwatch({ authNZ: { htpasswdSecMgr: { htpasswdFile: "/x" } } }), /authNZ.htpasswdSecMgr.htpasswdFile: .*login/],
  [{ secrets: { esp: null } }, /^.secrets.esp.htpasswd: .*login/],
  [eclwatch({ authDomain: { unrestrictedResources: "/*" } }), /authDomain.unrestrictedResources: .*login/],
  [eclwatch({ authDomain: { authType: "UserNameOnly" } }), /authDomain.authType: .*login/],
  [eclwatch({ tls: false }), /^.esp.eclwatch.tls: .*certificate/],
  [{ certificates: { enabled: false } }, /^.certificates.enabled: .*plain HTTP/],
  [issuers({ public: { domain: "example.org" } }), /public.domain.*host name/],
  [issuers({ public: { kind: "Issuer" } }), /public.kind.*tls_issuer/, DNS_ZONE],
  [issuers({ local: { enabled: false } }), /issuers.local: .*enable_internal_tls/, { enable_internal_tls: true }],

  [sql({ visibility: "users" }), /^.esp.sql.service.visibility = "users": .*no login/],
  [sql({ visibility: "global" }, { auth: "ldap" }), /no allow-list/],
  [sql({ visibility: "local" }), /no allow-list/, { authn_disabled: true }],
  [sql({ visibility: "users", loadBalancerSourceRanges: ["198.51.100.0/24", "::/0"] }, { auth: "ldap" }), /no allow-list/],
  [sql({ visibility: "users", loadBalancerSourceRanges: ["12.0.0.0/8", "17.0.0.0/8"] }, { auth: "ldap" }), /no allow-list/],
  [sql({ visibility: "users", loadBalancerSourceRanges: ["0.0.0.0/1", "128.0.0.0/1"] }, { auth: "ldap" }), /no allow-list/],
  [sql({ visibility: "nowhere" }), /no such entry/],
  [{ roxie: { roxie: { services: { roxie: { visibility: "users" } } } } }, /^.roxie.roxie.services.roxie.visibility.*no login/, ROXIE],
  [{ sasha: { "wu-archiver": { service: { visibility: "users" } } } }, /^.sasha.wu-archiver.service.visibility.*no login/],
  [visibilities({ incluster: { type: "NodePort" } }), /roxie.*no allow-list/, { ...ROXIE, authn_disabled: true }],

  [{ placements: { all: { placement: { nodeSelector: { pool: "big" } } } } }, /^.placements: No pool has the labels.*Dali/],
  [workers({ tolerations: null }), /^.placements: No pool.*never start: Thor worker\./],
  [{ placements: { all: null, "thorworker-": null } }, /^.placements: .*no longer be kept.*Thor worker/],
  [{ placements: { "*": { placement: {} } } }, /regular expression/],
  [thor({ workerResources: { cpu: "4", memory: "6G" } }), /^.thor.thor.workerResources: .*4.005 CPUs.*thor_worker_cpus/],
  [thor({ numWorkers: 4, numWorkersPerPod: 4 }), /Thor worker pod needs 6.305 CPUs/],
  [{ dali: { mydali: { resources: { memory: "13G" } } } }, /^.dali.mydali.resources: .*larger aks_node_size/],
  [{ eclccserver: { myeclccserver: { resources: { cpu: 8 } } } }, /compile job pod needs 8.005/],
  [{ ...thor({ eclAgentUseChildProcesses: false }), ...issuers({ vaultclient: { enabled: true } }), vaults: { ecl: [{ name: "v" }] } }, /eclAgentUseChildProcesses: .*vault.*Set it to true/],
  [thor({ eclAgentUseChildProcesses: false }), /eclAgentUseChildProcesses: With this hpcc_version/, { hpcc_version: "9.6.0" }],
  [thor({ numWorkers: 8 }), /^.thor.thor: .*to run one Thor job.*raise aks_max_node_count to 4/, { aks_max_node_count: 3 }],
  [thor({ numWorkers: 1e12 }), /grows to 3 nodes, and needs more/, { aks_max_node_count: 3 }],
  [eclwatch({ replicas: 90 }), /^.esp.eclwatch: .*always run/, { aks_max_node_count: 3 }],
];

// prettier-ignore
const WARNED: Case[] = [
  [visibilities({ users: { loadBalancerSourceRanges: ["20.1.2.0/24"] } }), /users.loadBalancerSourceRanges: ECL Watch would admit these ranges in place of/],
  [{ secrets: { ecl: { key: "my-key" } } }, /^.secrets.ecl.key: Nothing here makes the Secret/],
  [{ global: { image: { imagePullSecrets: "mine" } } }, /imagePullSecrets: Nothing here makes/],
  [issuers({ local: { enabled: true } }), /issuers.local.spec.ca.secretName: Nothing here makes/],
  [issuers({ public: { name: "company" } }), /public.name = "company": Nothing here makes this issuer/],
  [issuers({ public: { kind: "Issuer" } }), /public.kind/],
  [more({ ...FILES, storageClass: "aws-efs" }), /no such storage class/],
  [more({ category: "spill", hostPath: "/mnt/spill" }), /hostPath: Pods start only/],
  [{ esp: [{ name: "eclwatch" }] }, /removes eclservices/],
  [{ security: { eclSecurity: { pipe: "allow" } } }, /pipe: .*enable_code_security/, { enable_code_security: true }],
  [{ global: { egress: { restricted: false } } }, /DNS/],
  [{ thor: { two: { prefix: "two", numWorkers: 2, maxJobs: 1, maxGraphs: 1 } } }, /two.workerResources: .*request no CPU/],
  [thor({ workerResources: { cpu: "3300m" } }), /if Azure adds its own/],
  [thor({ numWorkers: 4 }), /all of its pods at once.*raise aks_max_node_count to 4/, { aks_max_node_count: 3 }],
];

// prettier-ignore
const ACCEPTED: Record<string, [object, Typed?]> = {
  "our six planes restated, with one more": [planes([...ours().storage.planes, { name: "more", category: "data", ...FILES }])],
  "the six by name, with a landing zone first": [planes([{ name: "more", category: "lz", ...FILES }, ...SIX])],
  "a second plane on one of our claims": [more({ category: "git", pvc: "hpcc-dll" })],
  "a plane tuned": [planes({ data: { defaultSprayParts: 4 } })],
  "all of our own values": [{ ...ours(ROXIE), global: {} }, ROXIE],
  "ECL Watch tuned": [eclwatch({ replicas: 2, service: { annotations: { team: "a" } } })],
  "LDAP in place of no login": [eclwatch({ auth: "ldap" }), { authn_disabled: true }],
  "a service inside the cluster": [sql({ visibility: "cluster" })],
  "a disabled one outside": [sql({ visibility: "global" }, { disabled: true })],
  "one with our login and allow-list": [sql({ visibility: "users" }, { auth: "htpasswdSecMgr", authNZ: ours().esp[0].authNZ })],
  "one with a login and a list of its own": [sql({ visibility: "global", loadBalancerSourceRanges: ["20.1.2.0/24"] }, { auth: "ldap" })],
  "one with no login, on a stack with none": [sql({ visibility: "users" }), { authn_disabled: true }],
  "one for clients with certificates": [sql({ visibility: "users" }, CLIENTS), TRUSTING],
  "a Roxie for clients with certificates": [openRoxie({}), TRUSTING],
  "Dali's visibility, which the chart ignores": [{ dali: { mydali: { service: { visibility: "global" } } } }],
  "workers moved to a pool of one's own": [{ placements: [ours().placements[0], { pods: ["thorworker-"], placement: { nodeSelector: { "hpcc-role": "general" } } }] }, ETL],
  "a list that adds a toleration": [{ placements: [{ pods: ["all"], placement: { tolerations: [{ key: "a", operator: "Exists" }] } }] }],
  "labels that AKS gives every node": [{ placements: { all: { placement: { nodeSelector: { "kubernetes.io/os": "linux" } } } } }],
  "an open ECL Watch narrowed": [eclwatch({ service: { loadBalancerSourceRanges: ["10.0.0.0/8"] } }), { hpcc_user_ip_cidr_list: "0.0.0.0/0", hpcc_internal_load_balancer: true }],
  "no Sasha": [{ sasha: { disabled: true } }],
};

const titled = (values: object, typed?: Typed) => JSON.stringify({ ...values, ...typed }).slice(0, 170);
const afterSetting = (message: string) => message.replace(/^helm_values/, "");

describe("the merged Helm values", () => {
  for (const [helm_values, message, typed] of REFUSED) {
    it(`are refused: ${titled(helm_values, typed)}`, () => {
      const faults = faultsOf({ helm_values, ...typed }).map(formatDiagnostic);
      expect(
        faults.map(afterSetting).filter((fault) => message.test(fault)),
        faults.join("\n"),
      ).to.have.length(1);
    });
  }

  it("are only warned of with helm_values_unchecked", () => {
    const helm_values = { ...planes([]), ...eclwatch({ auth: "none" }), ...thor({ workerResources: { cpu: 9 } }) };
    const faults = faultsOf({ helm_values }).map(formatDiagnostic);
    expect(faults).to.have.length(3);
    expect(planOf({ helm_values, helm_values_unchecked: true }).warnings).to.deep.equal(faults);
  });

  for (const [helm_values, message, typed] of WARNED) {
    it(`are warned of: ${titled(helm_values, typed)}`, () => {
      const { warnings } = planOf({ helm_values, ...typed });
      expect(warnings, warnings.join("\n")).to.have.length(1);
      expect(afterSetting(warnings[0])).to.match(message);
    });
  }

  for (const [what, [helm_values, typed]] of Object.entries(ACCEPTED)) {
    it(`are accepted with ${what}`, () => expect(planOf({ helm_values, ...typed }).warnings).to.deep.equal([]));
  }

  it("show no value of a secret helm_values, nor what stands for a Secret's name", () => {
    const helm_values = {
      ...more({ pvc: "hunter2", storageClass: "hunter2" }),
      secrets: { ecl: { key: "swordfish" } },
    };
    const said = (secretKeys: string[]) => [
      refusalOf({ helm_values }, {}, secretKeys).message,
      ...planOf({ helm_values, helm_values_unchecked: true }, {}, secretKeys).warnings,
    ];
    expect(said([]).join()).to.include("hunter2").and.not.include("swordfish");
    expect(said(["helm_values"]).join())
      .to.include("more.pvc")
      .and.not.include("hunter2");
  });
});
