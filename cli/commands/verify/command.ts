// `hpcc-aks verify`
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { type Report, withProgress } from "../../shared/report";
import { openDeployment } from "../../stack/deployment";
import { runChecks } from "./checks";

export async function verify(options: OnlineOptions & LoginOptions): Promise<Report> {
  const deployment = await openDeployment(options);
  const deadline = deadlineOf(options);
  const eclWatch = await withProgress("Logging in to ECL Watch", () => openEclWatch(deployment, options, deadline));
  return runChecks(deployment, eclWatch, deadline);
}
