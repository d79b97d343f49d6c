import { expect } from "chai";
import { chooseBackup, parseBackups, requireFit } from "../../cli/commands/backup/catalogue";

const MANIFEST = { format: 1, hpcc_version: "10.6.12", data_accounts: 2, planes: "dali+data-1+data-2", exact: false };

/** The two snapshots of a backup, as `restic snapshots --json` gives them. With null, the first alone. */
function snapshotsOf(run: string, time: string, changes: object | null = {}) {
  const manifest = Object.entries({ ...MANIFEST, workunits: 3, files: 2, queries: 1, ...changes });
  const tags = [`run=${run}-0000-4000-8000-000000000000`];
  return [
    { id: `d${run}`, time, tags },
    ...(changes ? [{ id: `e${run}`, time, tags: [...tags, ...manifest.map((pair) => pair.join("="))] }] : []),
  ];
}

describe("the backup to restore", () => {
  const backups = parseBackups([
    ...snapshotsOf("abc00002", "2026-01-02T01:00:00Z"),
    ...snapshotsOf("abc00001", "2026-01-02T02:00:00.123456789+05:00"),
    ...snapshotsOf("fff00003", "2026-01-03T00:00:00Z", null),
    { id: "0123", time: "2026-01-04T00:00:00Z" },
  ]);
  const choose = (typed?: string) => chooseBackup(backups, "account", typed);
  const fitting = (changes: object, version = "10.6.12") => {
    const deployment = { data_hpcc_version: version, planes: [{ category: "data", devices: [{}, {}] }] };
    const found = parseBackups(snapshotsOf("abc00001", "2026-01-01T00:00:00Z", changes));
    return () => requireFit(chooseBackup(found, "account"), deployment);
  };

  it("is the latest that is complete, or the one that is named", () => {
    expect(choose()).to.include({ id: "abc00002", snapshot: "dabc00002" });
    expect(choose(" ABC00001\n").manifest.planes).to.deep.equal(["dali", "data-1", "data-2"]);
  });

  it("is none that is incomplete, unknown or ambiguous", () => {
    expect(() => choose("f")).to.throw("fff00003 is incomplete");
    expect(() => choose("abc")).to.throw("More than one backup");
    for (const typed of ["0123", ""]) expect(() => choose(typed)).to.throw("No backup");
    expect(fitting({ planes: "dali+../scratch" })).to.throw("holds no complete backup");
  });

  it("must have as many data accounts, no later HPCC and a known format", () => {
    expect(fitting({ hpcc_version: "9.14.100" })).to.not.throw();
    expect(fitting({ data_accounts: 3 })).to.throw("storage_data_accounts 3");
    expect(fitting({}, "10.6.2")).to.throw("hpcc-aks upgrade 10.6.12");
    expect(() => fitting({ format: 3, planes: "a new way" })).to.throw("Update hpcc-aks");
  });
});
