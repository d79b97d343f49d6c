import { expect } from "chai";
import { overdueHours } from "../../components/features/backup/plan";
import { faultsOf, planOf } from "../plan/support";

const OFFICE_HOURS = { start: "07:00", stop: "19:00", days: "Mon-Fri", time_zone: "Europe/London" };
const warningsOf = (typed) => planOf(typed).warnings.join("\n");

describe("the time of a backup", () => {
  const refusedAt = (time: string, time_zone?: string) =>
    faultsOf({ aks_schedule: OFFICE_HOURS, backup: { time, time_zone } }).some(({ key }) => key === "backup.time");

  it("must fall while the schedule runs the cluster, in summer and in winter", () => {
    expect(["02:00", "12:00", "18:30"].map((time) => refusedAt(time))).to.deep.equal([true, false, true]);
    expect(refusedAt("18:30", "Europe/London")).to.equal(false);
    expect(refusedAt("12:00", "Asia/Tokyo")).to.equal(true);
  });

  it("is overdue twelve hours after the longest gap between two runs", () => {
    const hours = (typed) => overdueHours(planOf({ backup: { time: "12:00" }, ...typed }).settings);
    expect([hours({}), hours({ aks_schedule: OFFICE_HOURS })]).to.deep.equal([24 + 12, 72 + 12]);
  });
});

describe("the maintenance window", () => {
  const during = (maintenance_window?: object) => warningsOf({ aks_schedule: OFFICE_HOURS, maintenance_window });

  it("gets a warning for each half that the schedule keeps the cluster stopped through", () => {
    expect(during()).to.include("would get Kubernetes' patches and the nodes' security updates");
    expect(during({ day: "Tue", time: "15:00" })).to.include("would get the nodes' security updates.");
    expect(during({ day: "Tue", time: "08:00" })).to.not.include("maintenance_window");
  });
});

describe("a data plane from helm_values", () => {
  const cold = { category: "data", prefix: "/cold", storageClass: "azurefile-csi", storageSize: "1Gi" };
  const helm_values = { storage: { planes: { cold } } };

  it("gets a warning that the backup leaves it out", () => {
    expect(warningsOf({ helm_values, backup: true })).to.match(/planes\.cold.*The backup holds only/);
    expect(warningsOf({ helm_values })).to.not.include("The backup");
  });
});
