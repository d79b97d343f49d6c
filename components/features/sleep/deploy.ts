// The watcher of a whole deployment, and what wakes its cluster.
import { basename } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { ECLWATCH_POD_PORT } from "../../chart/endpoints";
import { at, countOr, entries, type Entry, rootEntry } from "../../chart/reading";
import { issuerIsOn } from "../../chart/services";
import { podScript } from "../../scripts/files";
import { IN_IMAGE_SCRIPT } from "../../scripts/hpcc-pods";
import { POD_PORT } from "../../scripts/in-pod";
import STORED from "../../scripts/stored.json";
import { ownerTags } from "../../settings/general";
import { ianaTimeZone, type TimeOfDay, WORKING_DAYS } from "../../settings/time-kinds";
import { federate } from "../../shared/azure/identity";
import type { ClusterAccess } from "../../shared/contracts";
import type { Planned, Wiring } from "../../shared/feature";
import { createRestrictedNamespace } from "../../shared/in-cluster";
import type { Rights } from "../../shared/rights";
import { usesInternalLoadBalancer } from "../../vnet/settings";
import { hpccAllowList } from "../access/settings";
import { maintenanceOf, WINDOW_HOURS, windowsOf } from "../maintenance/settings";
import { type NodeProgram, runNodeProgram } from "../registry/node-program";
import { type ClusterHome, createPowerIdentity } from "../schedule/power-workflow";
import { momentOf } from "../schedule/week";
import { sleepNamespace } from "./alerts";
import { admitWatcher, WATCHER } from "./rights";
import { sleeps, type SleepSettings } from "./settings";
import { STATES_SCRIPT } from "./stop";
import { createWakers } from "./wake";
import type { Orders, WeeklyTimes } from "./orders";

/** The chart's name for the certificate that `eclservices` has with enable_internal_tls. */
const CERTIFICATE = "eclservices-local-eclservices-tls";

export interface SleepOutputs {
  /** A link that wakes the cluster, for people who have no Azure login. Absent on a private cluster. */
  readonly wake_url?: pulumi.Output<string>;
}

/** What the watcher needs of the components before it. */
export interface Watched {
  readonly aks: {
    readonly access: ClusterAccess;
    readonly clusterId: pulumi.Output<string>;
    readonly clusterName: pulumi.Output<string>;
    readonly oidcIssuer: pulumi.Output<string>;
    readonly resourceGroup: ClusterHome["group"];
  };
  readonly hpcc: pulumi.Resource & Readonly<Record<"namespace" | "eclwatchUrl", pulumi.Output<string>>>;
}

function maintenanceStart(settings: SleepSettings): number {
  const { day, time, offset } = windowsOf(maintenanceOf(settings)).kubernetes;
  return momentOf(day, time, offset);
}

export function timesOf(
  settings: SleepSettings,
): Pick<Orders, "sleepAfterMinutes" | "maintenance" | "starts" | "stops"> {
  const { days = WORKING_DAYS, start, stop, time_zone: zone } = settings.aks_schedule ?? {};
  const onDays = (time: TimeOfDay): WeeklyTimes => ({
    timeZone: ianaTimeZone(zone),
    minutes: days.map((day) => momentOf(day, time)),
  });
  const window = { timeZone: "UTC", minutes: [maintenanceStart(settings)], lastsMinutes: 2 * 60 * WINDOW_HOURS };
  return {
    ...(sleeps(settings) && { sleepAfterMinutes: settings.sleep_after_minutes, maintenance: window }),
    ...(start && { starts: onDays(start) }),
    ...(stop && { stops: onDays(stop) }),
  };
}

function eclWatchIn(root: Entry): Orders["eclWatch"] {
  const esp = entries(root, "esp").find(({ values }) => values.application === "eclwatch")?.values;
  const usesTls = (esp?.tls ?? issuerIsOn(root, "public")) === true;
  return { port: countOr(at(esp, "service", "port"), ECLWATCH_POD_PORT), usesTls };
}

function watcherProgram(): Omit<NodeProgram, "env"> {
  return {
    name: WATCHER,
    bundle: STORED.watcher,
    // The bundle looks for the two scripts where they lie beside their sources.
    files: {
      [basename(IN_IMAGE_SCRIPT)]: podScript(IN_IMAGE_SCRIPT),
      [`scripts/${basename(STATES_SCRIPT)}`]: podScript(STATES_SCRIPT),
    },
    annotations: { "prometheus.io/scrape": "true", "prometheus.io/port": String(POD_PORT) },
  };
}

export function deploySleep(
  { settings, inputs, deployerAddress, values }: Wiring<SleepSettings> & Planned,
  { aks, hpcc }: Watched,
  rights: readonly Rights[],
  opts: pulumi.ComponentResourceOptions,
): SleepOutputs {
  const name = "sleep";
  const parent = new pulumi.ComponentResource("hpcc:azure:Sleep", name, {}, opts);
  const { resourceGroup: group, clusterId, clusterName } = aks;
  const inGroup = { resourceGroupName: group.name, location: aks.access.location, tags: ownerTags(settings) };
  const home = { name, parent, prefix: settings.name_prefix, group, inGroup, clusterId, clusterName };
  const identity = createPowerIdentity(home, WATCHER, ["stop"]);

  const namespaceName = sleepNamespace(settings.hpcc_namespace);
  const context = createRestrictedNamespace(name, parent, aks.access, namespaceName);
  const certificateSecret = settings.enable_internal_tls ? CERTIFICATE : undefined;
  const root = rootEntry(values.merged);
  const servers = {
    certificateSecret,
    eclWatch: eclWatchIn(root),
    roxies: entries(root, "roxie").map((roxie) => roxie.name),
  };
  const places = { clusterId, namespace: hpcc.namespace };
  const orders = pulumi.output(places).apply((known): Orders => ({ ...known, ...servers, ...timesOf(settings) }));
  const program = { ...watcherProgram(), env: { ORDERS: pulumi.jsonStringify(orders) }, clientId: identity.clientId };
  runNodeProgram(context, { settings, inputs }, program, [
    hpcc,
    identity.grant,
    federate(home, identity, aks.oidcIssuer, { namespace: namespaceName, name: WATCHER }),
    ...admitWatcher(context, hpcc, certificateSecret, rights),
  ]);

  if (!sleeps(settings)) return {};
  // A Logic App never sees the private addresses that an internal load balancer admits.
  const link = usesInternalLoadBalancer(settings)
    ? undefined
    : { eclwatchUrl: hpcc.eclwatchUrl, allowedRanges: hpccAllowList(settings, deployerAddress) };
  return { wake_url: createWakers(home, maintenanceStart(settings), link) };
}
