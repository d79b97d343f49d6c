import { z } from "zod";
import { providerPath, type Session } from "./session";

const text = z.string().default("");
const recommendation = z.object({
  properties: z
    .object({
      category: text,
      impact: text,
      impactedValue: text,
      shortDescription: z.object({ problem: text, solution: text }).prefault({}),
    })
    .prefault({}),
});

export interface Recommendation {
  readonly category: string;
  readonly impact: string;
  readonly resource: string;
  readonly problem: string;
  readonly solution: string;
}

/** Advisor's recommendations for everything in these resource groups. */
export async function recommendationsFor(session: Session, groups: readonly string[]): Promise<Recommendation[]> {
  const path = providerPath(session, "Microsoft.Advisor/recommendations");
  const listings = groups.map((group) =>
    session.azure.list(path, "advisor", recommendation, `ResourceGroup eq '${group}'`),
  );
  return (await Promise.all(listings))
    .flat()
    .map(({ properties: { category, impact, impactedValue, shortDescription } }) => ({
      category,
      impact,
      resource: impactedValue,
      ...shortDescription,
    }));
}
