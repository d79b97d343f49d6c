import type { Fault } from "../util/diagnostics";
import type { COMPONENTS } from "./general";
import type { TimeOfDay } from "./time-kinds";
import type { Settings } from "../plan/features";
import { type Check, refuse, together } from "./check";
import { NAME_CHECKS } from "./names";
import { allowedRegion } from "./regions";

type Component = (typeof COMPONENTS)[number];

function wholeComponents({ components, cluster_subnet_id }: Settings): Fault[] {
  const network: Component[] = cluster_subnet_id === undefined ? ["vnet"] : [];
  const needs: Record<Component, Component[]> = {
    vnet: [],
    storage: network,
    aks: network,
    hpcc: [...network, "storage", "aks"],
  };
  const orphans = components.filter((component) => needs[component].some((needed) => !components.includes(needed)));
  const missing = [...new Set(orphans.flatMap((orphan) => needs[orphan]))].filter(
    (needed) => !components.includes(needed),
  );
  if (orphans.length === 0) return [];
  const message = `Without ${missing.join(" and ")}, ${orphans.join(" and ")} must go too. Remove ${orphans.join(" and ")}, or add ${missing.join(" and ")}.`;
  return [{ key: "components", value: components, message }];
}

/** Microsoft asks for 15 to 30 minutes between stopping a cluster and starting it. */
function tooClose(start: TimeOfDay | undefined, stop: TimeOfDay | undefined): boolean {
  if (start === undefined || stop === undefined) return false;
  const apart = Math.abs((start.hour - stop.hour) * 60 + start.minute - stop.minute);
  return Math.min(apart, 24 * 60 - apart) < 30;
}

export const GENERAL_CHECKS: readonly Check[] = [
  allowedRegion,
  wholeComponents,
  ...NAME_CHECKS,
  refuse(
    "aks_schedule",
    ({ aks_schedule: s }) => s !== undefined && !s.start && !s.stop,
    "Give a stop time, a start time or both.",
  ),
  refuse("aks_schedule", ({ aks_schedule: s }) => s?.days?.length === 0, "Name at least one day."),
  refuse(
    "aks_schedule",
    ({ aks_schedule: s }) => tooClose(s?.start, s?.stop),
    "Put start and stop at least 30 minutes apart.",
  ),
  refuse(
    "coredns_forward_zones",
    (s) => Object.values(s.coredns_forward_zones).some((servers) => servers.length === 0),
    "Give each domain at least one server.",
  ),
  ...together("hpcc_image_username", "hpcc_image_password"),
  refuse(
    "hpcc_image_username",
    (s) => s.hpcc_image_username !== undefined && s.hpcc_image === undefined,
    "Set hpcc_image to the private image too.",
  ),
];
