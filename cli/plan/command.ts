// `hpcc-aks plan`
import { SettingsError } from "../../components/model/faults";
import { compute } from "../../components/model/settings/groups/compute";
import { Failure } from "../failure";
import type { StackOptions } from "../options";
import type { Report } from "../report";
import { chooseStackFile } from "../stack/choose";
import { assess } from "../stack/config";
import { findProject, readStackFile } from "../stack/project";
import { planFigures } from "./figures";
import { planLines } from "./text";

/** The settings that a figure depends on. */
const SIZING = [...Object.keys(compute), "aks_azure_region", "aks_logging_monitoring_enabled", "components"];

export async function plan(options: StackOptions): Promise<Report> {
  const project = findProject(options.cwd);
  const stack = await chooseStackFile(project, options);
  const config = readStackFile(project, stack);
  const hidden = config.encrypted.filter((name) => SIZING.includes(name));
  if (hidden.length > 0) {
    throw new Failure(
      `The plan depends on ${hidden.join(", ")}, and it decrypts nothing. Set each again with \`pulumi config set --plaintext\`.`,
    );
  }
  const { settings, capacity, faults, warnings } = assess(config, project.folder);
  const unseen =
    config.importsEnvironments === true ? ["Settings from the stack's ESC environments are not read offline."] : [];
  if (faults.length > 0 || capacity === undefined) {
    throw new Failure([new SettingsError(faults).message, ...unseen].join("\n"));
  }
  const unchecked = config.encrypted.length > 0 ? [`Encrypted, so not checked: ${config.encrypted.join(", ")}.`] : [];
  const figures = { stack, ...planFigures(settings, capacity), warnings: [...warnings, ...unchecked, ...unseen] };
  return { json: figures, lines: planLines(figures) };
}
