import { readFileSync } from "node:fs";
import { expect } from "chai";
import { PRICES_AS_OF, successorOf, VM_SIZES, vmSizeName } from "../../components/nodes/vm-sizes";
import { sharedData } from "../../rehearsal/shared-data";

describe("the table of VM sizes", () => {
  it("agrees with the published figures", function () {
    const file = sharedData("vm-sizes.json");
    if (!file) this.skip();
    const { sizes, pricesAsOf } = JSON.parse(readFileSync(file, "utf8"));
    expect(PRICES_AS_OF).to.equal(pricesAsOf);
    expect(VM_SIZES.length).to.be.above(400);
    for (const size of VM_SIZES) {
      const published = sizes[size.name];
      const price = (region: string) => published.linuxUsdPerHour?.[region] ?? undefined;
      expect({ ...size, arm: size.arm === true }).to.deep.equal({
        name: size.name,
        cores: published.vcpus,
        memoryGiB: published.memoryGiB,
        quotaFamily: published.quotaFamily,
        localDiskGiB: published.localDisk?.tempDiskGiB ?? undefined,
        arm: published.architecture === "arm64",
        retiresOn: published.blockedForNewSubscriptions ? published.retiresOn : undefined,
        usdPerHour: { eastus: price("eastus"), eastus2: price("eastus2"), centralus: price("centralus") },
      });
    }
  });

  it("never takes one size for another when its separators are left out", () => {
    expect(VM_SIZES.filter(({ name }) => vmSizeName(name.replace(/[_-]/g, "")) !== name)).to.deep.equal([]);
  });

  it("has a current successor for each retired size", () => {
    const retired = VM_SIZES.filter(({ retiresOn }) => retiresOn);
    expect(retired.map(({ name }) => name)).to.include("Standard_B4ms");
    expect(retired.filter((size) => !successorOf(size) || successorOf(size).retiresOn)).to.deep.equal([]);
  });
});
