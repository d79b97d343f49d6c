import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "chai";
import { PAUSE_COMMENT } from "../../cli/clients/eclwatch/queues";
import { useScratch } from "./support/scratch";

const PAUSED = `/JobQueues/Queue[@state="paused"][@stateDetails="*${PAUSE_COMMENT}*"]`;

describe("preparing a restored Dali", () => {
  const scratch = useScratch();
  /**
   * The file `sessions` stands for /Sessions, and `paused` holds the number of queues that an upgrade has paused.
   * As in HPCC 10.6.12, a delete that fails exits with 0.
   */
  const run = ({ deletion = "rm -f sessions", paused = 0 } = {}) => {
    const daliadmin = `#!/bin/sh
      [ "$1" = server=mydali:7070 ] || exit 1
      case "$2 $3" in
        "delete /Sessions") ${deletion}; exit;;
        'set ${PAUSED}[1]/@state') [ "$4" != active ] || echo $(($(cat paused) - 1)) > paused; exit;;
        "count /Sessions") count=$(ls | grep -c sessions);;
        'count ${PAUSED}') count=$(cat paused);;
        "count /WorkUnits/*") count=41;;
        "count /Files//File") count=17;;
        "count /Files//SuperFile") count=3;;
        "count /QuerySets/QuerySet/Query") count=5;;
        *) count=0;;
      esac
      echo "Count of $3 is: $count"`;
    scratch.write("daliadmin", daliadmin, 0o755);
    scratch.write("paused", `${paused}\n`);
    const env = { PATH: scratch.folder + delimiter + process.env.PATH, DALI: "mydali:7070" };
    const { status, stdout } = spawnSync("bash", [require.resolve("../../cli/commands/backup/prepare-dali.sh")], {
      cwd: scratch.folder,
      env,
      encoding: "utf8",
    });
    return [status, stdout.trim()];
  };

  it("counts the workunits, files, superfiles and queries, in that order", () => {
    expect(run()).to.deep.equal([0, "counts 41 17 3 5"]);
  });

  it("resumes each queue that an upgrade had paused", () => {
    for (const paused of [0, 3]) {
      run({ paused });
      expect(readFileSync(join(scratch.folder, "paused"), "utf8")).to.equal("0\n");
    }
  });

  it("ends the backup's browser sessions", () => {
    const sessions = scratch.write("sessions", "");
    expect(run()).to.deep.equal([0, "counts 41 17 3 5"]);
    expect(existsSync(sessions)).to.equal(false);
  });

  it("fails if they stay", () => {
    scratch.write("sessions", "");
    expect(run({ deletion: "true" })).to.deep.equal([1, "Dali did not delete the browser sessions."]);
  });
});
