import { AdvisorManagementClient } from "@azure/arm-advisor";
import { allPages, type Session } from "./session";

export interface Recommendation {
  readonly category: string;
  readonly impact: string;
  readonly resource: string;
  readonly problem: string;
  readonly solution: string;
}

/** Advisor's recommendations for everything in these resource groups. */
export async function recommendationsFor(session: Session, groups: readonly string[]): Promise<Recommendation[]> {
  const { recommendations } = new AdvisorManagementClient(...session.clientArguments);
  const listings = groups.map((group) => allPages(recommendations.list({ filter: `ResourceGroup eq '${group}'` })));
  return (await Promise.all(listings)).flat().map(({ category, impact, impactedValue, shortDescription }) => ({
    category: category ?? "",
    impact: impact ?? "",
    resource: impactedValue ?? "",
    problem: shortDescription?.problem ?? "",
    solution: shortDescription?.solution ?? "",
  }));
}
