import { z } from "zod";
import { providerPath, type Session } from "./session";

const text = z.string().default("");
const shortDescription = z.object({ problem: text, solution: text }).prefault({});
const properties = z.object({ category: text, impact: text, impactedValue: text, shortDescription }).prefault({});
const recommendation = z
  .object({ properties })
  .transform(({ properties: { category, impact, impactedValue, shortDescription: words } }) => ({
    category,
    impact,
    resource: impactedValue,
    ...words,
  }));

export type Recommendation = z.output<typeof recommendation>;

/** Advisor's recommendations for everything in these resource groups. */
export async function recommendationsFor(session: Session, groups: readonly string[]): Promise<Recommendation[]> {
  const path = providerPath(session, "Microsoft.Advisor/recommendations");
  const listings = groups.map((group) =>
    session.azure.list(path, "advisor", recommendation, `ResourceGroup eq '${group}'`),
  );
  return (await Promise.all(listings)).flat();
}
