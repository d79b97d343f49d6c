// `hpcc-aks values`
import { Document, visit } from "yaml";
import { PLACEHOLDERS } from "../../../components/chart/endpoints";
import { readScalar } from "../../../components/chart/yaml";
import { hasPlaceholder, ifKnown, settingOf } from "../../../components/plan/read";
import { plannedValues } from "../../../components/plan/release";
import { formatDiagnostic, isError, messagesAt } from "../../../components/util/diagnostics";
import { EXIT } from "../../shared/failure";
import type { StackOptions } from "../../shared/options";
import { bullets, progress, type Report } from "../../shared/report";
import { caveatsOf, draftOf, noPlan } from "../../stack/config";
import { findProject } from "../../stack/project";
import { visibleSettings } from "../../stack/settings";
import { withoutSecrets } from "./hide";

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
  const draft = draftOf(config, project.programFolder);
  const errors = draft.diagnostics.filter(isError);
  // The values are shown beside errors, which they help to find, unless they would be made from an invalid setting.
  const { settings, planned } = draft;
  const unknown = new Set(errors.map(settingOf).filter((key) => draft.unknown.has(key)));
  const isWhole =
    planned &&
    ifKnown({ settings, unknown }, (s) => plannedValues(s, planned.capacity.sizes, planned.chart, planned.readText));
  if (!isWhole) throw noPlan(config, draft);
  const { suffix, nodeResourceGroup, deployerAddress, existingSubnet } = PLACEHOLDERS;
  const unseen = config.encrypted.filter((name) => !(name in config.values) && !hasPlaceholder(name)).join(", ");
  const notes = [
    `Placeholders: ${suffix} is the stack's suffix, ${nodeResourceGroup} the nodes' group, ${deployerAddress} this machine, and ${existingSubnet} a subnet of your own.`,
    unseen !== "" && `Encrypted, so the values are shown as they would be without: ${unseen}.`,
    ...caveatsOf(config),
    Boolean(config.inCode?.fromOutputs.length) &&
      "Where a preview does not know one of those yet, a placeholder with the word `unknown` shows.",
    ...messagesAt("info", draft.diagnostics),
    ...(errors.length > 0 ? ["`pulumi up` would refuse the settings:", ...bullets(errors.map(formatDiagnostic))] : []),
  ];
  progress(notes.filter((note) => note !== false).join("\n"));
  const shown = withoutSecrets(planned.values.merged);
  return { json: shown, lines: [asYaml(shown)], exitCode: errors.length > 0 ? EXIT.faulty : EXIT.success };
}
