// How long AKS must wait for a node that holds Dali, which saves its store when it is told to stop.
import { z } from "zod";

/** The chart's `terminationGracePeriodSeconds` for Dali. */
const DALI_GRACE_SECONDS = 3600;
/** The timeout covers the whole node, whose other pods a disruption budget may hold back. */
const MARGIN_MINUTES = 10;
const AZURE_DEFAULT_MINUTES = 30;
const AZURE_MOST_MINUTES = 1440;

const dalis = z.object({ dali: z.array(z.object({ terminationGracePeriodSeconds: z.number().optional() })) });

/** @param values The chart's values. Left out, Dali has the chart's own grace period. */
export function daliDrainMinutes(values?: unknown): number {
  // To the chart, 0 also means its default.
  const periods = (dalis.safeParse(values).data?.dali ?? [{}]).map(({ terminationGracePeriodSeconds: seconds = 0 }) =>
    seconds > 0 ? seconds : DALI_GRACE_SECONDS,
  );
  const minutes = Math.ceil(Math.max(0, ...periods) / 60) + MARGIN_MINUTES;
  return Math.min(Math.max(minutes, AZURE_DEFAULT_MINUTES), AZURE_MOST_MINUTES);
}
