// What comes in through helm_values: the pack's reading of the values, and the real chart's.
import { spawnSync } from "node:child_process";
import { expect } from "chai";
import { parse, parseAllDocuments } from "yaml";
import { helmValues } from "../../components/hpcc/values";
import { SMALLEST_ROXIE } from "../../components/capacity/topology";
import { devices } from "../../components/chart/planes";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { cachedChart } from "../../rehearsal/charts";
import { findTool } from "../../rehearsal/tools";
import { casesOf } from "./cases";
import { NOT_YET, RELEASE, resource, violations } from "./support";

const AZURE = "service.beta.kubernetes.io/azure-";
const INTERNAL = `${AZURE}load-balancer-internal`;
const WORLD = ["0.0.0.0/0"];

function valuesWith(spec = {}, version = NEWEST_HPCC) {
  const endpoints = { eclwatch: { name: "eclwatch", annotations: {} }, queries: { name: "queries", annotations: {} } };
  return helmValues({
    version,
    devices: devices(2),
    endpoints,
    allowedRanges: ["198.51.100.0/24"],
    roxies: [SMALLEST_ROXIE],
    login: { kind: "generated" },
    ...spec,
  });
}

const release = (values) => resource(RELEASE, { name: "hpcc", values });
const visibilities = (given) => ({ global: { visibilities: given } });
const esp = (service, more = {}) => ({
  esp: [{ name: "extra", application: "eclwatch", auth: "none", service: { servicePort: 8010, ...service }, ...more }],
});
const [ourRoxie] = valuesWith().roxie as object[];
const roxie = (visibility, more = {}, service = {}) => ({
  roxie: [{ ...ourRoxie, services: [{ name: "roxie", servicePort: 9876, visibility, ...service }], ...more }],
});

const OPEN_DALI = { dali: { mydali: { service: { servicePort: 7070, visibility: "global" } } } };
const directAccess = (more = {}) => ({
  dafilesrv: { direct: { application: "directio", service: { servicePort: 7200, visibility: "cluster" }, ...more } },
});
const CLIENTS = { trustClients: [{ commonName: "partner.example.com" }] };
const remoteIssuer = (enabled: unknown = true) => ({
  certificates: {
    enabled: true,
    issuers: { public: { domain: "example.com" }, remote: { enabled, domain: "example.com" } },
  },
});

/** Each is: helm_values, the services that it opens with no login, and those that it opens with one. */
const OVERRIDES: Record<string, [object, string[], string[]?]> = {
  nothing: [{}, []],
  "the world for our visibility": [
    visibilities({ users: { loadBalancerSourceRanges: WORLD } }),
    [],
    ["eclwatch", "queries"],
  ],
  "no ranges for it": [visibilities({ users: { loadBalancerSourceRanges: [] } }), [], ["eclwatch", "queries"]],
  "an ESP behind our ranges": [esp({ visibility: "users" }), []],
  "an ESP that erases them": [esp({ visibility: "users", loadBalancerSourceRanges: [] }), ["extra"]],
  "an ESP with the world in halves": [
    esp({ visibility: "users", loadBalancerSourceRanges: ["0.0.0.0/1", "128.0.0.0/1"] }),
    ["extra"],
  ],
  "an ESP on the chart's global": [esp({ visibility: "global" }), ["extra"]],
  "the same with ranges of its own": [esp({ visibility: "global", loadBalancerSourceRanges: ["203.0.113.0/24"] }), []],
  "the same, disabled": [esp({ visibility: "global" }, { disabled: true }), []],
  "an ESP on the chart's local": [esp({ visibility: "local" }), []],
  "the same, made public": [esp({ visibility: "local", annotations: { [INTERNAL]: "false" } }), ["extra"]],
  "local made public": [
    { ...esp({ visibility: "local" }), ...visibilities({ local: { annotations: { [INTERNAL]: null } } }) },
    ["extra"],
  ],
  "Roxie's own port": [roxie("global"), ["roxie"]],
  "the same on a disabled Roxie": [roxie("global", { disabled: true }), []],
  dafilesrv: [
    { dafilesrv: [{ name: "spray", application: "spray", service: { servicePort: 7300, visibility: "global" } }] },
    ["spray"],
  ],
  Sasha: [{ sasha: { "wu-archiver": { service: { visibility: "global" } } } }, ["sasha-wu-archiver"]],
  "Dali's visibility, which the chart ignores": [OPEN_DALI, []],
  "the same beside a dafilesrv for direct access": [{ ...OPEN_DALI, ...directAccess() }, ["mydali"]],
  "the same beside a disabled one": [{ ...OPEN_DALI, ...directAccess({ disabled: true }) }, []],
  "an ESP for clients with certificates": [
    { ...esp({ visibility: "global" }, CLIENTS), ...remoteIssuer() },
    [],
    ["extra"],
  ],
  "the same with their issuer off": [{ ...esp({ visibility: "global" }, CLIENTS), ...remoteIssuer(false) }, ["extra"]],
  "the same with TLS off": [
    { ...esp({ visibility: "global" }, { ...CLIENTS, tls: false }), ...remoteIssuer() },
    ["extra"],
  ],
  "a Roxie for clients with certificates": [{ ...roxie("global", {}, CLIENTS), ...remoteIssuer() }, [], ["roxie"]],
  "the same with tls: true, which drops the clients": [
    { ...roxie("global", {}, { ...CLIENTS, tls: true }), ...remoteIssuer() },
    ["roxie"],
  ],
  "the inside turned out": [
    visibilities({ cluster: { type: "LoadBalancer" } }),
    ["eclservices", "mydali", "spray-service"],
  ],
};

/** The Services that the real chart opens, and those of them whose component is told to check client certificates. */
function renderedOpen(chart: string, values): { names: string[]; checkingClients: string[] } {
  const options = { input: JSON.stringify(values), encoding: "utf8", maxBuffer: 1 << 26 } as const;
  const { status, stdout, stderr } = spawnSync(findTool("helm"), ["template", "hpcc", chart, "--values", "-"], options);
  expect(status, stderr).to.equal(0);
  const services = stdout.split(/^---/m).filter((text) => /^kind: Service$/m.test(text));
  const names = parseAllDocuments(services.join("---"), { uniqueKeys: false })
    .map((document) => document.toJS())
    .filter(({ spec, metadata }) => spec.type === "LoadBalancer" && metadata.annotations?.[INTERNAL] !== "true")
    .filter(({ spec }) => (spec.loadBalancerSourceRanges ?? WORLD).some((range) => /\/[01]$/.test(range)))
    .map(({ metadata }) => metadata.name);
  const checksClients = (name: string) => {
    const map = stdout.split(/^---/m).find((text) => text.includes(`${name}.yaml:`) && /^kind: ConfigMap/m.test(text));
    const { esp, roxie } = parse(parse(map ?? "{}").data?.[`${name}.yaml`] ?? "{}", { uniqueKeys: false });
    const peers = esp ? esp.tls_config?.verify?.trusted_peers : roxie?.services[0].trusted_peers;
    return (esp ?? roxie?.services[0])?.tls === true && String(peers).includes("partner.example.com");
  };
  return { names, checkingClients: names.filter(checksClients) };
}

describe("HPCC's exposure", () => {
  for (const [what, [overrides, withoutLogin, withLogin = []]] of Object.entries(OVERRIDES)) {
    const open = [...withoutLogin, ...withLogin];
    it(`with ${what} in helm_values is ${open.join(", ") || "none"}`, () => {
      const named = (rule, pattern) =>
        violations(rule, release(valuesWith({ values: overrides }))).map((text) => pattern.exec(text)[1]);
      expect(named("hpcc-not-open", /opens (\S+)/)).to.have.members(open);
      expect(named("hpcc-login-when-open", /use (\S+)/)).to.have.members(withoutLogin);
    });

    it("and the real chart agrees", function () {
      const chart = cachedChart(NEWEST_HPCC);
      if (!chart || !findTool("helm")) this.skip();
      const { names, checkingClients } = renderedOpen(chart, valuesWith({ values: overrides }));
      expect(names).to.have.members(open);
      if ("certificates" in overrides) expect(checkingClients).to.have.members(withLogin);
    });
  }

  const open = casesOf("hpcc-not-open", RELEASE);
  const overridden = (overrides) => release(valuesWith({ values: overrides }));
  const annotated = (annotations) => overridden(esp({ visibility: "global", annotations }));
  const unnamed = { eclwatch: { name: NOT_YET, annotations: { [`${AZURE}pip-name`]: NOT_YET } } };
  const inside = { eclwatch: { name: "eclwatch", annotations: { [INTERNAL]: "true" } } };
  const waiver = { waivers: { it: "A public demonstration" } };
  open.passes("names that a preview does not know", release(valuesWith({ endpoints: unnamed })));
  open.passes(
    "everyone on an internal load balancer",
    release(valuesWith({ endpoints: inside, allowedRanges: WORLD })),
  );
  open.passes("the chart's own values, which are internal", { chart: "hpcc" });
  open.passes("another chart", { name: "other", chart: "other", values: esp({ visibility: "global" }) });
  open.passes(
    "narrow ranges in Azure's annotation",
    annotated({ [`${AZURE}allowed-ip-ranges`]: "203.0.113.0/24, 20.1.0.0/16" }),
  );
  open.passes("the world, with a waiver", release(valuesWith({ allowedRanges: WORLD })), waiver);
  open.fails(
    "the world under unknown names",
    release(valuesWith({ endpoints: unnamed, allowedRanges: WORLD })),
    /eclwatch.*hpcc_user_ip_cidr_list/,
  );
  open.fails("the world in Azure's annotation", annotated({ [`${AZURE}allowed-ip-ranges`]: "0.0.0.0/0" }), /extra/);
  open.fails(
    "the world in Kubernetes' annotation",
    overridden(
      esp({
        visibility: "users",
        annotations: { "service.beta.kubernetes.io/load-balancer-source-ranges": "0.0.0.0/0" },
      }),
    ),
    /extra/,
  );
  open.fails("a service tag", annotated({ [`${AZURE}allowed-service-tags`]: "Internet" }), /service tag/);
  open.fails(
    "the chart's own services made public",
    { chart: "charts/hpcc", values: visibilities({ local: { annotations: null } }) },
    /sql2ecl/,
  );
  open.fails("values that are unknown as a whole", release(NOT_YET), /not known at preview/);
  open.fails("an unknown list", overridden({ roxie: NOT_YET }), /not known at preview/);
  for (const [what, values] of Object.entries({
    "an unknown ESP": { esp: [NOT_YET] },
    "an unknown visibility": esp({ visibility: NOT_YET }),
    "unknown visibilities": visibilities(NOT_YET),
    "unknown Sasha services": { sasha: NOT_YET },
    "an unknown Dali service beside direct access": { dali: { mydali: { service: NOT_YET } }, ...directAccess() },
  }))
    open.fails(what, overridden(values), /not known at preview/);
  open.fails("an unknown port", overridden(esp({ visibility: "global", servicePort: NOT_YET })), /extra/);
  open.fails(
    "the chart's ESPs after a null",
    release({ esp: null, ...visibilities({ local: { annotations: null } }) }),
    /sql2ecl/,
  );
  open.fails("values in files", { name: "hpcc", valueYamlFiles: [{ path: "values.yaml" }] }, /valueYamlFiles/);

  const login = casesOf("hpcc-login-when-open");
  login.passes("no login behind narrow ranges", release(valuesWith({ login: { kind: "none" } })));
  login.passes(
    "an ECL Watch whose Service leads to the proxy for Entra",
    release(valuesWith({ login: { kind: "generated", entra: true }, allowedRanges: WORLD })),
  );
  login.fails(
    "client certificates from an issuer that may be off",
    overridden({ ...esp({ visibility: "global" }, CLIENTS), ...remoteIssuer(NOT_YET) }),
    /extra with no login/,
  );
  login.fails(
    "client certificates for a Roxie with a certificate of its own",
    overridden({ ...roxie("global", { certificate: "own" }, CLIENTS), ...remoteIssuer() }),
    /roxie with no login/,
  );
  login.fails(
    "one that is put back behind its Service",
    release(
      valuesWith({
        login: { kind: "generated", entra: true },
        allowedRanges: WORLD,
        values: { esp: { eclwatch: { labels: { server: "eclwatch" } } } },
      }),
    ),
    /eclwatch with no login/,
  );
  login.fails(
    "no login for the world, even with a waiver",
    release(valuesWith({ login: { kind: "none" }, allowedRanges: WORLD })),
    /authn_disabled/,
    waiver,
  );
});
