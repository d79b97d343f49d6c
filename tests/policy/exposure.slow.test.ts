// What comes in through helm_values: the pack's reading of the values, and the real chart's.
import { spawnSync } from "node:child_process";
import { expect } from "chai";
import { parseAllDocuments } from "yaml";
import { helmValues } from "../../components/hpcc/values";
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
    roxie: true,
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
const roxie = (visibility, more = {}) => ({
  roxie: [{ ...ourRoxie, services: [{ name: "roxie", servicePort: 9876, visibility }], ...more }],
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
  "the inside turned out": [
    visibilities({ cluster: { type: "LoadBalancer" } }),
    ["eclservices", "mydali", "spray-service"],
  ],
};

function renderedOpen(chart: string, values): string[] {
  const options = { input: JSON.stringify(values), encoding: "utf8", maxBuffer: 1 << 26 } as const;
  const { status, stdout, stderr } = spawnSync(findTool("helm"), ["template", "hpcc", chart, "--values", "-"], options);
  expect(status, stderr).to.equal(0);
  const services = stdout.split(/^---/m).filter((text) => /^kind: Service$/m.test(text));
  return parseAllDocuments(services.join("---"), { uniqueKeys: false })
    .map((document) => document.toJS())
    .filter(({ spec, metadata }) => spec.type === "LoadBalancer" && metadata.annotations?.[INTERNAL] !== "true")
    .filter(({ spec }) => (spec.loadBalancerSourceRanges ?? WORLD).some((range) => /\/[01]$/.test(range)))
    .map(({ metadata }) => metadata.name);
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
      expect(renderedOpen(chart, valuesWith({ values: overrides }))).to.have.members(open);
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
  open.fails("values in files", { name: "hpcc", valueYamlFiles: [{ path: "values.yaml" }] }, /valueYamlFiles/);

  const login = casesOf("hpcc-login-when-open");
  login.passes("no login behind narrow ranges", release(valuesWith({ login: { kind: "none" } })));
  login.passes(
    "an ECL Watch whose Service leads to the proxy for Entra",
    release(valuesWith({ login: { kind: "generated", entra: true }, allowedRanges: WORLD })),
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
