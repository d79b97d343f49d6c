import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { parse } from "yaml";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { planOf, settingsIn } from "./support";

// eastus and centralus have turned new clusters away: Azure/terraform-azurerm-avm-res-containerservice-managedcluster#267.
const ROOMY_REGION = "eastus2";

describe("the samples", () => {
  const examples = readdirSync(join(PROJECT_ROOT, "docs/examples")).map((name) => `docs/examples/${name}`);
  for (const file of ["Pulumi.dev.yaml", ...examples]) {
    it(`${file} is accepted with no warning, in ${ROOMY_REGION}`, () => {
      const { settings, warnings } = planOf(settingsIn(file));
      expect(settings.aks_azure_region).to.equal(ROOMY_REGION);
      expect(warnings).to.deep.equal([]);
    });
  }

  it(`the template offers ${ROOMY_REGION}`, () => {
    const { template } = parse(readFileSync(join(PROJECT_ROOT, "Pulumi.yaml"), "utf8"));
    const { default: offered } = template.config.aks_azure_region;
    expect(offered).to.equal(ROOMY_REGION);
  });
});
