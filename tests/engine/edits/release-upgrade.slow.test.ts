import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { allowedSince, changesOf } from "../../releases/allowed-changes";
import { recordOf, RELEASES } from "../../releases/records";
import { useStack } from "../stack";

for (const version of RELEASES) {
  for (const file of readdirSync(recordOf(version, "stacks"))) {
    describe(`a stack deployed by release ${version} (${file})`, () => {
      const { settings, cloud, state } = JSON.parse(readFileSync(recordOf(version, "stacks", file), "utf8"));
      const stack = useStack(settings, async (opened) => {
        Object.assign(opened.world, cloud);
        // That machine's port may be taken on this one.
        delete opened.azure.all("ManagedCluster")[0].computed.port;
        const exported = join(opened.rehearsal.folder, "exported.json");
        writeFileSync(exported, JSON.stringify(state));
        await opened.succeed(["stack", "import", "--file", exported]);
      });

      let steps;
      before(async () => (steps = await stack().preview()));

      it("previews the listed changes, and no other", async () => {
        expect((await stack().state()).deployment.resources.length).to.be.above(40);
        const changes = steps.flatMap(changesOf);
        expect(changes.filter((change) => !allowedSince(version).some((each) => each.test(change)))).to.deep.equal([]);
      });

      const commands = state.deployment.resources.filter(({ type }) => type === "command:local:Command");
      const removedAmong = (resources) =>
        steps.filter(({ op, urn }) => op !== "update" && resources.some((each) => each.urn === urn)).flatMap(changesOf);

      it("runs no stored delete step", () => {
        const withDelete = commands.filter(({ inputs }) => inputs.delete !== undefined);
        expect(withDelete.length).to.be.above(0);
        expect(removedAmong(withDelete)).to.deep.equal([]);
      });

      if (version !== "0.1.0")
        it("keeps the Commands' records of the logins and the storage keys", () => {
          const withRecord = commands.filter(({ inputs }) => inputs.addPreviousOutputInEnv);
          expect(withRecord.length).to.be.above(0);
          expect(removedAmong(withRecord)).to.deep.equal([]);
        });
    });
  }
}
