// With authn_entra ECL Watch has no login of its own, so only the network policies keep others away from it.
import { expect } from "chai";
import { cachedChart } from "../../rehearsal/charts";
import { findTool } from "../../rehearsal/tools";
import { type Deployment, deployInProcess } from "../components/in-process";
import { type Peer, whoMayReach } from "./network-policies";
import { render } from "./render";
import { MAIN_VERSIONS } from "./scenarios";

const PORT = 8888;
const PROXY = "eclwatch-microsoft-entra-proxy";
const PLAIN = { aks_enable_roxie: true, aks_logging_monitoring_enabled: true };
const ENTRA = { ...PLAIN, authn_entra: { groups: "Data Engineers" } };
const OUTSIDE: Peer = { name: "a caller from outside the cluster" };

const ours = ({ resources }: Deployment, wanted: string) =>
  resources
    .filter(({ kind, inputs }) => kind === wanted && inputs.metadata?.namespace === "hpcc")
    .map(({ inputs }) => inputs);

function proxyAndStrangers(deployment: Deployment): Peer[] {
  const proxy = ours(deployment, "Deployment").find(({ metadata }) => metadata.name === PROXY);
  const { labels } = proxy.spec.template.metadata;
  return [
    { name: PROXY, labels },
    { name: "a pod with no labels", labels: {} },
    { name: "a pod of another namespace with the proxy's labels", labels, foreign: true },
    OUTSIDE,
  ];
}

describe("who may reach ECL Watch with authn_entra", () => {
  it("is the proxy alone, by our own policies", async () => {
    const deployment = await deployInProcess(ENTRA);
    const { labels } = deployment.values.esp.find(({ application }) => application === "eclwatch");
    const [peers, policies] = [proxyAndStrangers(deployment), ours(deployment, "NetworkPolicy")];
    expect(whoMayReach({ name: "eclwatch", labels }, PORT, peers, policies)).to.deep.equal([PROXY]);
    expect(whoMayReach(peers[0], PORT, [OUTSIDE], policies)).to.deep.equal([OUTSIDE.name]);
  });

  for (const version of MAIN_VERSIONS) {
    it(`is the proxy and Dali alone, by ours and those of the chart ${version}`, async function () {
      if (!cachedChart(version) || !findTool("helm")) this.skip();
      const [plain, { deployment, pods, all, endpoints }] = [
        await render(version, PLAIN),
        await render(version, ENTRA),
      ];
      const policies = [...ours(deployment, "NetworkPolicy"), ...all("NetworkPolicy")];
      const peers = [...proxyAndStrangers(deployment), ...pods];
      const [oldPod, pod] = [plain.pods, pods].map((list) => list.find(({ name }) => name === endpoints.eclwatch.name));
      expect(pods.map(({ name }) => name)).to.include.members(["hthor-job", "thorworker-job", endpoints.queries.name]);

      // The chart's policy dali-client opens every port of each of Dali's clients to Dali, and policies only add up.
      const others = policies.filter(({ metadata }) => metadata.name !== "dali-client");
      // A pod from before the update keeps its labels, and has no login once its container restarts.
      for (const eclWatch of [pod, oldPod]) {
        expect(whoMayReach(eclWatch, PORT, peers, policies)).to.deep.equal([PROXY, "mydali"]);
        expect(whoMayReach(eclWatch, PORT, peers, others)).to.deep.equal([PROXY]);
      }
      expect(whoMayReach(peers[0], PORT, [OUTSIDE], policies)).to.deep.equal([OUTSIDE.name]);
      // Without Entra it has a login, and admits everyone.
      expect(whoMayReach(oldPod, PORT, peers, plain.all("NetworkPolicy"))).to.have.length(peers.length);
    });
  }
});
