import { mergeValues } from "../../chart/merge";
import { placementValues } from "../../chart/placements";
import { claimStem, isStandard } from "../../chart/planes";
import type { Values } from "../../chart/reading";
import { SECRETS } from "../../chart/secret-names";
import { chartFeatures } from "../../chart/versions";
import { eclValues } from "../../features/ecl/values";
import { monitoringValues } from "../../features/monitoring/values";
import { STUB } from "../../nodes/pod-sizes";
import { engineValues, withChannelsApart } from "./engines";
import { exposureValues, hasInternalCertificates } from "./exposure";
import { mergeOverOurs } from "./service-names";
import { resources, type ValuesSpec } from "./spec";

/** The values for HPCC's Helm chart. */
export function helmValues<Text>(spec: ValuesSpec<Text>): Values {
  const { values: overrides = {} } = spec;
  const exposure = exposureValues(spec);
  const parts = [
    platformValues(spec),
    eclValues(spec, overrides),
    storageValues(spec),
    engineValues(spec, hasInternalCertificates(mergeValues(exposure, overrides))),
    exposure,
    placementValues(spec.pools, spec),
    monitoringValues(spec),
  ];
  const ours = parts.reduce((all, part) => mergeValues(all, part));
  return withChannelsApart(mergeOverOurs(ours, overrides, spec.endpoints));
}

function platformValues({ image, debug, usdPerCoreHour }: ValuesSpec<unknown>): Values {
  return {
    global: {
      // Under an enforced network policy, `false` would cut pods off from DNS and the Kubernetes API.
      egress: { restricted: true },
      stubInstanceResources: resources(STUB),
      // A rename on blob NFS is not always visible at once to another node.
      expert: { numRenameRetries: 10 },
      ...(image && {
        image: {
          root: image.root,
          name: image.name,
          ...(image.version !== undefined && { version: image.version }),
          ...(image.credentials !== undefined && { imagePullSecrets: SECRETS.registry }),
        },
      }),
      ...(debug === true && { logging: { detail: 100 } }),
      ...(usdPerCoreHour !== undefined && { cost: { currencyCode: "USD", perCpu: usdPerCoreHour } }),
    },
  };
}

function storageValues({ version, devices }: ValuesSpec<unknown>): Values {
  const { randomBlockSize, writeSyncMargin } = chartFeatures(version);
  // HPCC's advice for blob storage. Without a size of their own, index lookups would read 4 MiB too.
  const blockSizes = { blockedFileIOKB: 4096, ...(randomBlockSize && { blockedRandomIOKB: 64 }) };
  const planes = devices
    .filter(({ index }) => index === 0)
    .map(({ plane, claim }) => ({
      name: plane.name,
      category: plane.category,
      prefix: plane.prefix,
      pvc: plane.account === "data" ? claimStem(plane) : claim,
      ...(plane.account === "data" && {
        numDevices: devices.filter((each) => each.plane.name === plane.name).length,
        ...blockSizes,
      }),
      ...(plane.account !== "dali" && isStandard(plane) && writeSyncMargin && { writeSyncMarginMs: 1000 }),
    }));
  return { storage: { planes } };
}
