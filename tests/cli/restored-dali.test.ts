import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import { expect } from "chai";
import { useScratch } from "./support/scratch";

describe("preparing a restored Dali", () => {
  const scratch = useScratch();
  /** The file `sessions` stands for /Sessions. As in HPCC 10.6.12, a delete that fails exits with 0. */
  const run = (deletion = "rm -f sessions") => {
    const daliadmin = `#!/bin/sh
      case "$2 $3" in
        "delete /Sessions") ${deletion};;
        "count /Sessions") echo "Count of $3 is: $(ls | grep -c sessions)";;
        count*) echo "Count of $3 is: 0";;
      esac`;
    scratch.write("daliadmin", daliadmin, 0o755);
    const env = { PATH: scratch.folder + delimiter + process.env.PATH };
    const { status, stdout } = spawnSync("bash", [require.resolve("../../cli/commands/backup/prepare-dali.sh")], {
      cwd: scratch.folder,
      env,
      encoding: "utf8",
    });
    return [status, stdout.trim()];
  };

  it("ends the backup's browser sessions, if it has any", () => {
    expect(run()).to.deep.equal([0, "counts 0 0 0 0"]);
    const sessions = scratch.write("sessions", "");
    expect(run()).to.deep.equal([0, "counts 0 0 0 0"]);
    expect(existsSync(sessions)).to.equal(false);
  });

  it("fails if they stay", () => {
    scratch.write("sessions", "");
    expect(run("true")).to.deep.equal([1, "Dali did not delete the browser sessions."]);
  });
});
