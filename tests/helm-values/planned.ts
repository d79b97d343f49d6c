import { draftPlan } from "../../components/plan";
import { REQUIRED } from "../settings";

/** The planned values, whether or not a check would refuse them. */
export function plannedFor(helm_values: unknown, more = {}) {
  const { planned } = draftPlan({ ...REQUIRED, helm_values, ...more }, () => "");
  return JSON.parse(JSON.stringify(planned.values));
}
