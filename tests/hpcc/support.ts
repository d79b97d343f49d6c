import { NEWEST_HPCC } from "../../components/chart/versions";
import { findChart } from "../../rehearsal/charts";
import { hpccHome } from "../../rehearsal/pods/images";
import { findTool, hasRehearsalTools, POD_TOOLS } from "../../rehearsal/tools";

/** Like `describe`, for tests that need HPCC's real programs in `HPCC_HOME`, and its chart. */
export function describeWithHpcc(title: string, tests: () => void) {
  const possible = hpccHome() && findChart(NEWEST_HPCC) && hasRehearsalTools() && POD_TOOLS.every(findTool);
  (possible ? describe : describe.skip)(title, function () {
    this.timeout(30 * 60_000);
    tests();
  });
}

/** Each workunit's id and state, oldest first. */
export async function workunitsOf(eclWatch): Promise<string[]> {
  const { Workunits } = await eclWatch.call("WsWorkunits/WUQuery", { PageSize: "10000" });
  return (Workunits?.ECLWorkunit ?? []).map(({ Wuid, State }) => `${Wuid} ${State}`).sort();
}

/** ECL that sums 1 to 10 into `answer`, and takes so many seconds over it. */
export const slowSum = (seconds = 0) => `IMPORT Std; Rec := {UNSIGNED4 n};
  Rec slowly(Rec r) := TRANSFORM SELF.n := WHEN(r.n, Std.System.Debug.Sleep(${seconds * 100}), BEFORE); END;
  rows10 := PROJECT(NOFOLD(DATASET(10, TRANSFORM(Rec, SELF.n := COUNTER))), slowly(LEFT));
  OUTPUT(TABLE(rows10, {UNSIGNED4 total := SUM(GROUP, n)}), NAMED('answer'));`;
