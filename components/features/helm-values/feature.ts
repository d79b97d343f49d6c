import type { Feature } from "../../shared/feature";
import type { StorageSettings } from "../../storage/settings";
import { mergedValueFaults } from "./checks";
import { chartPlaneHoldings, checkPlanesLast } from "./holdings";
import { chartFaults } from "./schema";
import { HELM_VALUES_SETTINGS, type HelmValuesSettings } from "./settings";

export const helmValuesFeature = {
  title: "Helm values",
  settings: HELM_VALUES_SETTINGS,
  planChecks: [
    (s, { values, chart, readText }) =>
      Object.keys(s.helm_values).length === 0
        ? []
        : [...chartFaults(values, chart, readText), ...mergedValueFaults(values, chart.version)],
  ],
  editChecks: [checkPlanesLast],
  holdings: (s, { state, values }) => chartPlaneHoldings({ ...s, helm_values: values.merged }, state),
  releaseArgs: ({ settings }) => ({ values: settings.helm_values }),
} satisfies Feature<HelmValuesSettings & StorageSettings>;
