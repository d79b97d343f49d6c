// A live stack moves to a mirror: first with a password, then with the nodes' own identity.
import { join } from "node:path";
import { expect } from "chai";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { THEIRS } from "../settings";
import { UP, useStack } from "./stack";

const REGISTRY = `${THEIRS}/Microsoft.ContainerRegistry/registries/acme`;
const IMAGES = { hpcc_image: "acme.azurecr.io/hpcc/platform-core", cert_manager_registry: "acme.azurecr.io/jetstack" };
const CLUSTER_ALONE = { components: "vnet,aks" };
const PASSWORD = "registry-token-1234";

describe("a mirror, under the engine", () => {
  const stack = useStack(CLUSTER_ALONE, (fresh) => fresh.up());
  const grants = () => stack().azure.all("RoleAssignment", REGISTRY);

  it("is refused its images with no way in, and recovers when given a password", async () => {
    const { helmWaitSeconds } = stack().world;
    stack().world.helmWaitSeconds = 8;
    stack().configure({ ...CLUSTER_ALONE, ...IMAGES });
    expect(await stack().fail(UP)).to.include("acme.azurecr.io refuses to serve its image");

    stack().world.helmWaitSeconds = helmWaitSeconds;
    stack().configure({ ...CLUSTER_ALONE, ...IMAGES, hpcc_image_username: "robot" });
    await stack().succeed(["config", "set", "--secret", "hpcc_image_password", PASSWORD]);
    expect((await stack().preview()).map(({ op, name }) => `${op} ${name}`)).to.deep.equal(["update aks-cert-manager"]);
    await stack().up();
    const { deployment } = await stack().state();
    const { inputs, outputs } = deployment.resources.find(({ urn }) => urn.endsWith("::aks-cert-manager"));
    expect(JSON.stringify([inputs, outputs])).to.not.include("dockerconfigjson");
    expect(stack().transcript).to.not.include(PASSWORD);
  });

  it("needs no password with the registry's id, and passes the policy pack", async () => {
    stack().configure({ ...IMAGES, container_registry_id: REGISTRY });
    await stack().up("--policy-pack", join(PROJECT_ROOT, "policy"));
    expect(grants()).to.have.length(2);
    const secrets = await stack().objects("secrets", "cert-manager");
    expect(secrets.map(({ type }) => type)).to.not.include("kubernetes.io/dockerconfigjson");
  });

  it("serves a rebuilt cluster, from a registry in ABAC mode", async () => {
    const [{ body: before }] = grants();
    stack().azure.require("Registry", REGISTRY).body.roleAssignmentMode = "AbacRepositoryPermissions";
    stack().configure({ ...IMAGES, container_registry_id: REGISTRY, service_cidr: "172.21.0.0/16" });
    await stack().consent();
    await stack().up();
    expect(grants().map(({ body }) => body.principalId === before.principalId)).to.deep.equal([false, false]);
    expect(await stack().preview()).to.deep.equal([]);
  });

  it("leaves the registry, and no grant on it", async () => {
    await stack().destroy();
    expect(grants()).to.deep.equal([]);
    expect(stack().azure.get(REGISTRY)).to.not.equal(undefined);
  });
});
