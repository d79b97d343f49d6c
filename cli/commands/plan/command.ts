// `hpcc-aks plan`
import { FEATURES } from "../../../components/plan/features";
import { ifKnown } from "../../../components/plan/read";
import { isError, messagesAt } from "../../../components/util/diagnostics";
import type { StackOptions } from "../../shared/options";
import type { Report } from "../../shared/report";
import { caveatsOf, draftOf, noPlan } from "../../stack/config";
import { findProject } from "../../stack/project";
import { visibleSettings } from "../../stack/settings";
import { planFigures } from "./figures";
import { planLines } from "./text";

export async function plan(options: StackOptions): Promise<Report> {
  const project = findProject(options.cwd);
  const { stack, config } = await visibleSettings(project, options);
  const draft = draftOf(config, project.programFolder);
  if (draft.planned === undefined || draft.diagnostics.some(isError)) throw noPlan(config, draft);
  const warnings = [
    ...messagesAt("warning", draft.diagnostics),
    ...(config.encrypted.length > 0 ? [`Encrypted, so not checked: ${config.encrypted.join(", ")}.`] : []),
    ...caveatsOf(config),
  ];
  const summaries = FEATURES.flatMap(({ summary }) =>
    summary ? { ...summary, ...ifKnown(draft, summary.describe) } : [],
  );
  const figures = { stack, ...planFigures(draft, draft.planned.capacity), warnings };
  return {
    json: { ...figures, ...Object.fromEntries(summaries.map(({ key, figures = null }) => [key, figures])) },
    lines: planLines(figures, summaries),
  };
}
