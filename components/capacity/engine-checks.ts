// Engines and sizes that have the right form, and that cannot stand beside the rest.
import type { Check } from "../settings/check";
import { CHART_NAMES, NOT_TEXT, NOT_TEXT_IN_YAML } from "../settings/names";
import type { Fault } from "../util/diagnostics";
import type { CapacitySettings } from "./engine-settings";
import { MAIN_ROXIE, MAIN_THOR } from "./topology";

/** The chart's other components, and the endings that it gives to the parts of an engine. */
export const CHARTS_OWN = new RegExp(`^(${CHART_NAMES})$|-(eclagent|thoragent|toposerver|server|agent-\\d+|job)$`);

function whyNot(name: string, otherKind: readonly string[]): string | false {
  if (NOT_TEXT_IN_YAML.test(name)) return NOT_TEXT;
  if (CHARTS_OWN.test(name)) return "The chart uses this name, or its ending, for a part of HPCC. Choose another.";
  return otherKind.includes(name) && "A Thor and a Roxie cannot share a name. Choose another.";
}

function nameFaults(
  setting: "thor_clusters" | "roxie_clusters",
  otherKind: readonly string[],
  settings: CapacitySettings,
): Fault[] {
  return Object.keys(settings[setting]).flatMap((name) => {
    const message = whyNot(name, otherKind);
    return message === false ? [] : { key: `${setting}.${name}`, message };
  });
}

function mainThorFaults(settings: CapacitySettings): Fault[] {
  const [key, entry] = [`thor_clusters.${MAIN_THOR}`, settings.thor_clusters[MAIN_THOR]];
  if (entry === undefined) return [];
  if (!settings.enable_thor)
    return [{ key, message: "This refines the Thor that enable_thor turns off. Remove one of the two." }];
  const [pool] = Object.entries(settings.node_pools).find(([, { role }]) => role === "thor") ?? [];
  return (["vm_size", "min_nodes"] as const)
    .filter((each) => pool !== undefined && entry[each] !== undefined)
    .map((each) => ({ key: `${key}.${each}`, message: `This Thor runs on node_pools.${String(pool)}. Set it there.` }));
}

export const ENGINE_CHECKS: readonly Check<CapacitySettings>[] = [
  (s) => nameFaults("thor_clusters", [MAIN_ROXIE], s),
  (s) =>
    nameFaults("roxie_clusters", [MAIN_THOR, ...Object.keys(s.thor_clusters).filter((name) => name !== MAIN_ROXIE)], s),
  mainThorFaults,
  (s) =>
    Object.entries(s.service_sizes)
      .filter(([service, { at_once }]) => at_once !== undefined && service !== "compile" && service !== "hthor")
      .map(([service, { at_once: value }]) => ({
        key: `service_sizes.${service}.at_once`,
        value,
        message: "Only compile and hthor take it. Remove it; a Thor's jobs at once are its max_jobs.",
      })),
];
