// `hpcc-aks verify`
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { type Report, withProgress } from "../../shared/report";
import { notDeployed, readDeployment } from "../../stack/deployment";
import { openStack } from "../../stack/pulumi";
import { runChecks } from "./checks";

export type VerifyOptions = OnlineOptions & LoginOptions;

export async function verify(options: VerifyOptions): Promise<Report> {
  const stack = await openStack(options);
  const deployment = (await readDeployment(stack, { decrypt: true })) ?? notDeployed(stack, "ECL Watch");
  const deadline = deadlineOf(options);
  const eclWatch = await withProgress("Logging in to ECL Watch", () =>
    openEclWatch({ stack, deployment }, options, deadline),
  );
  return runChecks(deployment, eclWatch, deadline);
}
