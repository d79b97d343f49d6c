// `hpcc-aks values`
import { Document, visit } from "yaml";
import { readScalar } from "../../../components/chart/yaml";
import { schemaOf } from "../../../components/features/helm-values/chart-faults";
import { planReader } from "../../../components/machine/charts";
import { draftPlan, type DraftPlan } from "../../../components/plan";
import { PLACEHOLDERS, plannedValues, type PlannedValues } from "../../../components/plan/values";
import { formatDiagnostic, SettingsError } from "../../../components/util/diagnostics";
import { isMap } from "../../../components/util/maps";
import { EXIT, Failure } from "../../shared/failure";
import type { StackOptions } from "../../shared/options";
import { bullets, progress, type Report } from "../../shared/report";
import { assess, caveatsOf, toReveal } from "../../stack/config";
import { findProject } from "../../stack/project";
import { visibleSettings } from "../../stack/settings";
import { withoutSecrets } from "./hide";

function valuesOf({ fromSettings, capacity, chart }: DraftPlan): PlannedValues | undefined {
  return capacity && chart && fromSettings((settings) => plannedValues(settings, capacity, chart));
}

/** With quotes on any text that Helm would take for something else. */
function asYaml(values: unknown): string {
  const document = new Document(values, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === "string" && readScalar(node.value) !== node.value) node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0 }).trimEnd();
}

export async function values(options: StackOptions): Promise<Report> {
  const project = findProject(options.cwd);
  const { config } = await visibleSettings(project, options);
  const { fromOutputs = [], folder = project.programFolder } = config.inCode ?? {};
  const readText = planReader(folder);
  const { faults } = assess(config, folder);
  // Nothing is decrypted, so an encrypted setting counts as unset.
  const { helm_values } = config.partlyVisible ?? {};
  const visible = { ...config.values, ...(isMap(helm_values) && { helm_values }) };
  // The values need only know that this one is set.
  const present: string[] = config.encrypted.filter((name) => name === "query_htpasswd");
  const draft = draftPlan(visible, readText, config.secrets, present);
  const planned = valuesOf(draft);
  const encrypted = config.encrypted.filter((name) => !(name in visible) && !present.includes(name)).join(", ");
  if (planned === undefined) {
    const unseen = `The values depend on one of ${encrypted}, and nothing is decrypted. ${toReveal(config)}`;
    throw new Failure(
      [faults.length > 0 ? new SettingsError(faults).message : unseen, ...caveatsOf(config)].join("\n"),
    );
  }
  const { suffix, nodeResourceGroup, deployerAddress, existingSubnet } = PLACEHOLDERS;
  const unchecked = draft.chart && Object.keys(planned.theirs).length > 0 && !schemaOf(draft.chart, readText);
  const notes = [
    `Placeholders: ${suffix} is the stack's suffix, ${nodeResourceGroup} the nodes' group, ${deployerAddress} this machine, and ${existingSubnet} a subnet of your own.`,
    encrypted !== "" && `Encrypted, so the values are shown as they would be without: ${encrypted}.`,
    ...caveatsOf(config),
    fromOutputs.length > 0 &&
      "Where a preview does not know one of those yet, a stand-in with the word `unknown` shows.",
    unchecked === true && "The chart is not on this machine, so its schema was not applied. See docs/helm-values.md.",
    ...(faults.length > 0 ? ["`pulumi up` would refuse the settings:", ...bullets(faults.map(formatDiagnostic))] : []),
  ];
  progress(notes.filter((note) => note !== false).join("\n"));
  const shown = withoutSecrets(planned.merged);
  return { json: shown, lines: [asYaml(shown)], exitCode: faults.length > 0 ? EXIT.faulty : EXIT.success };
}
