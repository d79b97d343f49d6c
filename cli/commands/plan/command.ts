// `hpcc-aks plan`
import { SettingsError } from "../../../components/util/diagnostics";
import { Failure } from "../../shared/failure";
import type { StackOptions } from "../../shared/options";
import type { Report } from "../../shared/report";
import { assess, type Assessment, caveatsOf, type StackConfig, toReveal } from "../../stack/config";
import { findProject } from "../../stack/project";
import { visibleSettings } from "../../stack/settings";
import { planFigures, type PlanFigures } from "./figures";
import { planLines } from "./text";

function figuresOf({ capacity, fromPresence }: Assessment): PlanFigures | undefined {
  return capacity && fromPresence((settings) => planFigures(settings, capacity));
}

/** Those of the encrypted settings that a figure depends on, found by leaving each unknown in turn. */
function neededButEncrypted(config: StackConfig, folder: string): string[] {
  const values = { aks_azure_region: "eastus", ...config.values };
  return config.encrypted.filter((name) => !figuresOf(assess({ ...config, values, encrypted: [name] }, folder)));
}

export async function plan(options: StackOptions): Promise<Report> {
  const project = findProject(options.cwd);
  const { stack, config } = await visibleSettings(project, options);
  const assessment = assess(config, project.programFolder);
  const { faults, warnings } = assessment;
  const unseen = caveatsOf(config);
  if (faults.length > 0) throw new Failure([new SettingsError(faults).message, ...unseen].join("\n"));
  const planned = figuresOf(assessment);
  if (planned === undefined) {
    const hidden = neededButEncrypted(config, project.programFolder).join(", ");
    throw new Failure(`The plan depends on ${hidden}, and it decrypts nothing. ${toReveal(config)}`);
  }
  const unchecked = config.encrypted.length > 0 ? [`Encrypted, so not checked: ${config.encrypted.join(", ")}.`] : [];
  const figures = { stack, ...planned, warnings: [...warnings, ...unchecked, ...unseen] };
  return { json: figures, lines: planLines(figures) };
}
