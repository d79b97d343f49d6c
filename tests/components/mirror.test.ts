// Images from a registry of the user's own.
import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { THEIRS } from "../settings";
import { faultsOf, planOf, type Typed } from "../plan/support";
import { deployInProcess } from "./in-process";

const REGISTRY = `${THEIRS}/Microsoft.ContainerRegistry/registries/Acme`;
const LOGIN = { hpcc_image_username: "robot", hpcc_image_password: "{{ token }}" };
const CLUSTER_ALONE = { components: "vnet,aks" };

describe("cert_manager_registry", () => {
  const release = async (typed: Typed) =>
    (await deployInProcess({ ...CLUSTER_ALONE, ...typed })).find("aks-cert-manager");

  it("is read as people type it", () => {
    for (const typed of ["https://R.example.com:5000/a/b/", "oci://r.example.com:5000/a/b", "'r.example.com:5000/a/b'"])
      expect(planOf({ cert_manager_registry: typed }).settings.cert_manager_registry).to.equal(
        "r.example.com:5000/a/b",
      );
  });

  it("refuses a bare name, an image and a tag", () => {
    for (const value of [
      "acme",
      "acme/jet.stack",
      "r.example.com/cert-manager-webhook",
      "r.example.com/a:v1",
      "a.b//c",
    ]) {
      const [fault] = faultsOf({ cert_manager_registry: value });
      expect(fault, value).to.include({ key: "cert_manager_registry", value });
      expect(fault.message).to.include("no image name or tag");
    }
  });

  it("takes the login of HPCC's image on the same host, and keeps it secret", async () => {
    const { marked } = await release({
      ...LOGIN,
      hpcc_image: "r.example.com/hpcc/platform-core",
      cert_manager_registry: "r.example.com/jetstack",
    });
    // The mocks mark a whole input if any part of it is secret.
    const values = marked.values.secret;
    const [manifest] = values.extraObjects;
    const { metadata, data } = JSON.parse(manifest);
    expect(values.global.imagePullSecrets).to.deep.equal([{ name: metadata.name }]);
    expect(JSON.parse(atob(data[".dockerconfigjson"]))).to.deep.equal({
      auths: { "r.example.com": { username: "robot", password: "{{ token }}" } },
    });
  });

  it("knows Docker Hub with and without its host", async () => {
    const { inputs } = await release({ ...LOGIN, hpcc_image: "team/core", cert_manager_registry: "docker.io/team" });
    expect(inputs.values.extraObjects).to.have.length(1);
  });

  it("sends that login to no other host", async () => {
    const { inputs } = await release({
      ...LOGIN,
      hpcc_image: "r.example.com/core",
      cert_manager_registry: "r.example.org",
    });
    expect(inputs.values).to.include({ imageRegistry: "r.example.org", imageNamespace: "" });
    expect(inputs.values).to.not.have.any.keys("extraObjects", "global");
  });
});

describe("container_registry_id", () => {
  it("is granted before either release starts", async () => {
    const deployment = await deployInProcess({ container_registry_id: REGISTRY });
    for (const release of ["aks-cert-manager", "hpcc-release"]) {
      const needs = pulumi.all<pulumi.Resource>(deployment.find(release).options.dependsOn ?? []);
      const urns = await new Promise<string[]>((known) =>
        needs.apply((all) => pulumi.all(all.map(({ urn }) => urn)).apply(known)),
      );
      expect(
        urns.filter((urn) => urn.includes("::aks-registry-")),
        release,
      ).to.have.length(2);
    }
  });

  it("is refused before any resource if the subscription has no such registry", async () => {
    const empty = await deployInProcess({ components: "vnet" });
    empty.azure.seed = () => undefined;
    const error = await deployInProcess({ container_registry_id: REGISTRY }, empty).catch((thrown) => thrown);
    expect(error.message).to.include("container_registry_id").and.include("no such registry");
    expect(error.deployment.resources.filter(({ type }) => type.startsWith("azure-native"))).to.deep.equal([]);
  });

  it("may be in another subscription, whose own role definitions are then named", async () => {
    const other = "/subscriptions/99999999-0000-4000-8000-000000000000";
    const scope = REGISTRY.replace(/^\/subscriptions\/[^/]+/, other);
    const { resources } = await deployInProcess({ ...CLUSTER_ALONE, container_registry_id: scope });
    const grants = resources.filter(({ inputs }) => inputs.scope === scope);
    expect(grants.map(({ inputs }) => inputs.roleDefinitionId.split("/providers")[0])).to.deep.equal([other, other]);
  });
});

describe("an image in an Azure registry", () => {
  const BOTH = { hpcc_image: "acme.azurecr.io/platform-core", cert_manager_registry: "acme-f3k9x2.azurecr.io" };
  const CASES: Record<string, [Typed, string[]]> = {
    "with no way in": [{}, ["hpcc_image", "cert_manager_registry"]],
    "with its id": [{ container_registry_id: REGISTRY }, []],
    "with another registry's id": [{ container_registry_id: `${REGISTRY}2` }, ["hpcc_image", "cert_manager_registry"]],
    "with a password for one host": [LOGIN, ["cert_manager_registry"]],
    "that is not deployed": [{ components: "vnet" }, []],
  };
  for (const [title, [typed, keys]] of Object.entries(CASES)) {
    it(`${title} is warned of in ${keys.join(" and ") || "no setting"}`, () => {
      const warnings = planOf({ ...BOTH, ...typed }).warnings.filter((text) => text.includes("container_registry_id"));
      expect(warnings.map((text) => text.split(" ")[0])).to.deep.equal(keys);
    });
  }
});
