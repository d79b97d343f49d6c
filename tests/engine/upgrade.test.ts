import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { destructive } from "./expectations";
import { useStack } from "./stack";

const FOLDER = join(__dirname, "..", "fixtures", "states");

for (const file of readdirSync(FOLDER)) {
  describe(`a stack deployed by an earlier release (${file})`, () => {
    const { settings, cloud, state } = JSON.parse(readFileSync(join(FOLDER, file), "utf8"));
    const stack = useStack(settings, async (opened) => {
      Object.assign(opened.world, cloud);
      // That machine's port may be taken on this one.
      delete opened.azure.all("ManagedCluster")[0].computed.port;
      const exported = join(opened.rehearsal.folder, "exported.json");
      writeFileSync(exported, JSON.stringify(state));
      await opened.succeed(["stack", "import", "--file", exported]);
    });

    it("previews no replacement and no deletion", async () => {
      expect((await stack().state()).deployment.resources.length).to.be.above(60);
      expect(destructive(await stack().preview())).to.deep.equal([]);
    });
  });
}
