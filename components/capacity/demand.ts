import type { Roxie } from "../nodes/engines";
import type { ServiceSizes } from "../nodes/pod-sizes";
import type { CapacitySettings } from "./engine-settings";
import { type PoolRequest, requestedPools } from "./requested-pools";
import { roxiesOf, servicesOf, type Thor, thorsOf } from "./topology";

/** Everything that the capacity plan needs of the settings. */
export interface Demand {
  readonly region: string;
  readonly pools: readonly PoolRequest[];
  readonly thors: readonly Thor[];
  readonly roxies: readonly Roxie[];
  readonly services: ServiceSizes;
}

/** Reads all of those settings at once, so it throws if one of them is invalid. */
export function demandOf(settings: CapacitySettings): Demand {
  return {
    region: settings.aks_azure_region,
    pools: requestedPools(settings),
    thors: thorsOf(settings),
    roxies: roxiesOf(settings),
    services: servicesOf(settings),
  };
}
