import { expect } from "chai";
import { readSettings } from "../../components/plan/read";
import { REQUIRED, THEIR_SUBNET } from "../settings";

const TWO = ["198.51.100.7/32", "203.0.113.0/24"];
const OFFICE = { office: "203.0.113.0/24", home: "198.51.100.7/32" };
const SEVEN_PM = { stop: { hour: 19, minute: 0 } };
const GUID = "0a1b2c3d-0000-4000-8000-00000000000f";

/** Each is a setting, its value, and the ways in which people type that value. */
const SAME: [key: string, value: unknown, ...typed: unknown[]][] = [
  ["debug", true, true, "true", "True", "TRUE", " true ", "yes", "on", "1", 1, '"true"', "\u200btrue"],
  ["enable_thor", false, false, "False", "no", "off", "0", 0, "'false'"],
  ["enable_thor", true, "", "  ", null],
  ["aks_azure_region", "eastus2", "East US 2", "EASTUS2", "east-us-2", "(US) East US 2", '"eastus2"', "“eastus2”"],
  ["aks_azure_region", "eastus2", "eastus2\r\n", "East\u00a0US\u00a02", "\ufeffeastus2"],
  ["allowed_regions", ["westus3", "canadacentral"], "West US 3, Canada Central", '["westus3","canadacentral"]'],
  ["aks_node_size", "Standard_D4s_v5", "standard_d4s_v5", "D4s_v5", "Standard D4s v5", "D4sv5", "Standard-D4s-v5"],
  ["aks_admin_name", "José O'Brien", " José O'Brien "],
  ["admin_username", "12345", 12345],
  ["thor_num_workers", 4, 4, "4", " 4 ", "4.0", "+4", "04", '"4"'],
  ["storage_data_gb", 1000, "1000", "1,000"],
  ["hpcc_version", "10.6.12", "latest", "Latest", "v10.6.12"],
  ["kubernetes_version", "1.36", 1.36, "v1.36"],
  ["cluster_sku_tier", "Standard", "Paid", "paid", "STANDARD"],
  ["tls_issuer", "letsencrypt", "Let's Encrypt", "lets-encrypt"],
  ["cluster_outbound_type", "natGateway", "NAT gateway", "userAssignedNATGateway", "nat_gateway"],
  ["aks_dns_zone_name", "hpcc.example.com", "HPCC.Example.com", "hpcc.example.com."],
  ["my_azure_id", GUID, GUID.toUpperCase(), `"${GUID}"`],
  ["cluster_subnet_id", THEIR_SUBNET, `${THEIR_SUBNET}/`, `"${THEIR_SUBNET}"\n`],
  ["vnet_cidr", "10.1.0.0/21", "10.1.3.7/21", "10.1.0.0 / 21"],
  ["availability_zones", ["1", "2", "3"], "1,2,3", "1 2 3", "1,2,3,", "1,1,2,3", "[1, 2, 3]", [1, 2, 3]],
  ["availability_zones", ["2"], 2],
  ["components", ["vnet", "storage"], "vnet,storage", "VNet Storage", "vnet, storage, "],
  ["components", ["vnet", "storage", "aks", "hpcc"], "[]", [], "[ ]", "'[]'", '"[]"', ",", '""', [""], [null]],
  [
    "cluster_admins",
    ["a@example.com", "b@example.com"],
    '"a@example.com","b@example.com"',
    "'a@example.com', b@example.com",
  ],
  [
    "cluster_admins",
    ["a@example.com", "b@example.com"],
    '"a@example.com,b@example.com"',
    "a@example.com,“b@example.com”",
  ],
  ["cluster_admins", ["Data, West", "O'Brien's"], `"Data, West", "O'Brien's"`],
  ["aks_admin_email", "jane@example.org", '"jane@example.org"'],
  ["aks_admin_name", '"Bud" Smith "Jr"', '"Bud" Smith "Jr"'],
  ["cluster_admins", ["Data Team", "a@example.com"], "Data Team, a@example.com", "Data Team\r\na@example.com\r\n"],
  ["hpcc_user_ip_cidr_list", TWO, TWO, JSON.stringify(TWO), `'${JSON.stringify(TWO)}'`, `[${TWO}]`, `[${TWO},]`],
  ["hpcc_user_ip_cidr_list", TWO, ...[",", ", ", "; ", " ", "\t", "\n", "\r\n"].map((between) => TWO.join(between))],
  ["hpcc_user_ip_cidr_list", TWO, "198.51.100.7, 203.0.113.16/24", "198.51.100.7 203.0.113.0 / 24"],
  ["hpcc_user_ip_cidr_list", TWO, `"${TWO[0]}", "${TWO[1]}"`, `[“${TWO[0]}”, “${TWO[1]}”]`, `- ${TWO.join("\n- ")}`],
  ["hpcc_user_ip_cidr_list", TWO, [TWO[0], null, "", TWO[1], "198.51.100.7"]],
  ["hpcc_user_ip_cidr_list", ["0.0.0.0/0"], "0.0.0.0/0"],
  ["aks_admin_ip_cidr_map", OFFICE, OFFICE, JSON.stringify(OFFICE), "{office: 203.0.113.0/24, home: 198.51.100.7}"],
  ["aks_admin_ip_cidr_map", OFFICE, '{"office"="203.0.113.0/24", "home"="198.51.100.7"}'],
  ["aks_admin_ip_cidr_map", OFFICE, '{\r\n  office = "203.0.113.0/24"\r\n  home   = "198.51.100.7"\r\n}'],
  ["extra_tags", { team: "data" }, "{“team”: “data”}", `'{"team":"data"}'`, "team: data", '{ team = "data" }'],
  ["extra_tags", { centre: "1234", live: "true" }, { centre: 1234, live: true }, '{"centre":1234,"live":true}'],
  ["extra_tags", { release: "1.10", code: "007" }, "{release: 1.10, code: 007}"],
  ["extra_tags", { motto: "“a = b”" }, '{"motto":"“a = b”"}'],
  ["extra_tags", {}, "{}"],
  ["node_pools", { big: { role: "thor" } }, '{"Big":{"role":"Thor","spot":null,"zones":null,"vm_size":""}}'],
  ["aks_schedule", SEVEN_PM, ...["19:00", "19", "7pm", "7 PM", "7:00 p.m.", "19:00:00"].map((stop) => ({ stop }))],
  ["aks_schedule", { stop: { hour: 0, minute: 30 } }, { stop: "12:30 am" }, "{stop: 00:30}"],
  ["aks_schedule", { stop: { hour: 12, minute: 0 } }, { stop: "12 pm" }],
  ["aks_schedule", { days: ["Monday", "Tuesday", "Wednesday"] }, { days: "Mon-Wed" }, { days: "monday, TUE - wed" }],
  ["aks_schedule", { days: ["Saturday", "Sunday", "Monday"] }, { days: "Sat–Mon" }],
  ["aks_schedule", { time_zone: "America/New_York" }, { time_zone: "america/new_york" }, "time_zone: AMERICA/NEW_YORK"],
  ["aks_schedule", { time_zone: "FLE Standard Time" }, "time_zone: fle standard time"],
  ["aks_schedule", { time_zone: "UTC" }, { time_zone: "utc" }, { time_zone: "Etc/UTC" }, { time_zone: "GMT" }],
  ["authn_entra", { groups: ["[PROD] HPCC users"] }, { groups: "[PROD] HPCC users" }],
  ["helm_values", { a: { n: 2, gone: null } }, '{"a":{"n":2,"gone":null}}', "a:\n  n: 2\n  gone: null\n"],
  ["helm_values", { a: [1], b: [1] }, "a: &list [1]\nb: *list"],
  ["hpcc_image", { root: "r.example.com:5000/team", name: "core", version: "9" }, "r.example.com:5000/team/core:9"],
  ["hpcc_image_password", '"quoted"', '"quoted"'],
];

/** Each is a setting, what its message must say, and values that cannot be read without a guess. */
const REFUSED: [key: string, message: RegExp, ...typed: unknown[]][] = [
  ["debug", /true or false/, "maybe", 2, ["true"]],
  ["thor_num_workers", /whole number from 1 to 5,000/, 1.5, "1.5", "1,5", "1.000", 0, -1, "two", "1e2", "0x10", true],
  ["storage_data_gb", /whole number from 1/, 0, "1TB"],
  ["hpcc_user_ip_cidr_list", /IPv4 address or range/, "banana", "10.1", "010.0.0.1", "1.2.3.4/33", "2001:db8::1"],
  ["hpcc_user_ip_cidr_list", /IPv4 address or range/, "203.0.113.4 5", "1.2.3.4-1.2.3.9", '["1.2.3.4"', { a: 1 }],
  ["hpcc_user_ip_cidr_list", /IPv4 address or range/, "203.0.113.7/3", "203.0.113.7/0", "0.0.0.0"],
  ["aks_admin_ip_cidr_map", /IPv4 address or range/, { home: "203.0.113.4 5" }],
  ["aks_admin_ip_cidr_map", /a map from a name/, "203.0.113.7", '["203.0.113.7"]', "{home=203.0.113.7}"],
  ["aks_admin_ip_cidr_map", /removed its quotes/, "{home:203.0.113.7}"],
  ["aks_schedule", /removed its quotes/, "{stop: 19:00, time_zone:America/Chicago}"],
  ["helm_values", /removed its quotes/, "{global:{image:{version:9}}}"],
  ["helm_values", /Give a map/, "values.yaml", "a: &self {b: *self}", "global.image.version=9"],
  ["extra_tags", /Give a map/, "&self [*self]", "a=b,c=d", '{"a":"x","a":"y"}'],
  ["extra_tags", /given twice/, { Team: "a", team: "b" }],
  ["extra_tags", /tag name/, { "a/b": "c" }],
  ["extra_tags", /one line/, { a: "x".repeat(257) }, { a: { b: "c" } }, '{"a":null}'],
  ["aks_admin_name", /placeholder was never filled in/, "<your name>", '"<your name>"'],
  ["hpcc_user_ip_cidr_list", /placeholder was never filled in/, ["<cidr>"], "<your address>"],
  ["aks_admin_name", /It is required/, "", "  ", null],
  ["aks_admin_email", /e-mail address/, "jane", "jane@example", "Jane <jane@example.com>", "a@b.com,c@d.com"],
  ["admin_username", /letters, digits/, "jane doe", "jane:doe"],
  ["hpcc_version", /from 9\.4\.4/, "9.4", 9.4, "9.4.2", "8.12.0", "9.4.4-rc1"],
  ["kubernetes_version", /quote one that ends in 0/, 1.4, "1.26"],
  ["name_prefix", /up to 20/, "a".repeat(21), "1st", "a_b", "a-"],
  ["a_record_name", /up to 25/, "a".repeat(26), "eclwatch.example.com"],
  ["hpcc_namespace", /not one of the system's/, "kube-system", "cert-manager", "a".repeat(41)],
  ["service_cidr", /from \/13 to \/24/, "10.0.0.0/12", "10.0.0.0/25"],
  ["aks_schedule", /a time such as/, { stop: "24:00" }, { stop: "13 pm" }, { stop: 19.3 }, { stop: "7:60" }],
  ["aks_schedule", /a time zone such as/, { time_zone: "EST" }, { time_zone: "Mars/Olympus" }],
  ["aks_schedule", /a day such as/, { days: "Funday" }, { days: "Mon-" }, { days: "Mon-Wed-Fri" }],
  ["aks_schedule", /It has no timezone/, { timezone: "UTC" }],
  ["node_pools", /up to 8 letters/, { ninechars: { role: "thor" } }, { system: { role: "general" } }],
  ["node_pools", /It is required/, { big: { vm_size: "D8ds_v6" } }],
  ["node_pools", /not reserved/, { a: { role: "general", labels: { "hpcc-role": "thor" } } }],
  [
    "node_pools",
    /not reserved/,
    ...["kubernetes.io/a", "a.k8s.io/b", "mynode.kubernetes.io/a"].map((key) => ({
      a: { role: "general", labels: { [key]: "x" } },
    })),
  ],
  ["cluster_ssh_key", /^This key has fewer than 2,048 bits/, `ssh-rsa AAAAB3NzaC1yc2E${"A".repeat(187)}== me@host`],
  ["cluster_ssh_key", /^This key is damaged/, `ssh-rsa AAAAB3NzaC1yc2E${"A".repeat(200)}\n${"A".repeat(200)}`],
  [
    "cluster_ssh_key",
    /^It does not start with `ssh-rsa`/,
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA",
    "~/.ssh/id_rsa.pub",
  ],
  ["node_pools", /a taint such as/, { a: { role: "general", taints: "team=data" } }],
];

function read(key: string, typed: unknown) {
  return readSettings({ ...REQUIRED, [key]: typed });
}

describe("reading settings", () => {
  for (const [key, value, ...spellings] of SAME) {
    it(`${key} is ${JSON.stringify(value)} when typed as ${JSON.stringify(spellings[0])} or alike`, () => {
      for (const typed of spellings) {
        const { settings, faults } = read(key, typed);
        expect(faults, JSON.stringify(typed)).to.deep.equal([]);
        expect(settings[key], JSON.stringify(typed)).to.deep.equal(value);
      }
    });
  }

  for (const [key, message, ...values] of REFUSED) {
    it(`${key} refuses ${JSON.stringify(values[0]).slice(0, 50)} and its like`, () => {
      for (const typed of values) {
        const [fault] = read(key, typed).faults;
        expect(fault?.key.split(".")[0], JSON.stringify(typed)).to.equal(key);
        expect(fault.message, JSON.stringify(typed)).to.match(message);
      }
    });
  }

  for (const [typed, meant] of [
    ["thor_num_worker", "thor_num_workers"],
    ["thorNumWorkers", "thor_num_workers"],
    ["aks-node-size", "aks_node_size"],
    ["AKS_AZURE_REGION", "aks_azure_region"],
    ["enable_roxie", "aks_enable_roxie"],
    ["ssh_key", "cluster_ssh_key"],
    ["external_storage", "external_storage_desired"],
  ]) {
    it(`suggests ${meant} for ${typed}`, () => {
      const [fault] = read(typed, "1").faults;
      expect(fault.key).to.equal(typed);
      expect(fault.message).to.include(`Did you mean ${meant}?`);
    });
  }

  it("makes no wild guess", () => {
    for (const typed of ["ldap_server", "foo", "backup_days", "subscription_id", "enable_elk"])
      expect(read(typed, "1").faults[0].message, typed).to.include("lists them").and.not.include("Did you mean");
  });
});
