import { execFileSync } from "node:child_process";
import { expect } from "chai";
import { resticScripts } from "../../components/features/backup/script-files";
import { findTool } from "../../rehearsal/tools";

/** A run's snapshots as every release has tagged them: one of the planes, and a manifest if the run was whole. */
function run(daysAgo: number, whole = true, ...more: string[]) {
  const time = new Date(Date.now() - daysAgo * 86_400_000).toISOString().replace(/\.\d+/, "");
  const planes = { id: `planes-${daysAgo}`, time, tags: [`run=${daysAgo}`], paths: ['/planes/a,"format=1'] };
  return whole
    ? [planes, { id: `manifest-${daysAgo}`, time, tags: [`run=${daysAgo}`, "format=1", ...more] }]
    : [planes];
}

(findTool("jq") ? describe : describe.skip)("the choice of backups to remove", () => {
  const expired = (keep: number, ...snapshots: object[][]) =>
    execFileSync(findTool("jq"), ["-r", `${resticScripts()["history.jq"]} expired(${keep})`], {
      input: JSON.stringify(snapshots.flat()),
      encoding: "utf8",
    }).match(/.+/g) ?? [];

  it("keeps every backup of the last days", () => {
    expect(expired(2, run(3), run(1.5), run(1), run(0))).to.deep.equal(["planes-3", "manifest-3"]);
  });

  it("keeps as many whole backups after a long pause, in whatever order they are listed", () => {
    const removed = expired(2, run(0), run(40, false), run(50), run(55, false), run(60));
    expect(removed).to.deep.equal(["planes-55", "planes-60", "manifest-60"]);
  });

  it("keeps the good ones, however many shrunk or damaged ones follow", () => {
    const poor = [
      run(20, true, "shrunk=true"),
      run(10, true, "damaged=3"),
      run(1, true, "shrunk=true"),
      run(0, true, "shrunk=true"),
    ];
    expect(expired(2, run(60), run(50), run(40), ...poor).filter((id) => id.startsWith("planes"))).to.deep.equal([
      "planes-60",
      "planes-20",
      "planes-10",
    ]);
  });

  it("removes nothing while there are too few whole backups, or none", () => {
    expect(expired(30, run(90), run(0))).to.deep.equal([]);
    expect(expired(1, run(90, false), [{ id: "untagged", time: "2020-01-01T00:00:00Z" }])).to.deep.equal([]);
  });
});
