// `hpcc-aks import`
import { describeFault } from "../../components/model/faults";
import { isMap } from "../../components/model/settings/kinds";
import { readSettings } from "../../components/model/settings/read";
import { EXIT, Failure } from "../failure";
import type { StackOptions } from "../options";
import { bullets, progress, type Report, section } from "../report";
import { assess, type StackConfig } from "../stack/config";
import { openStack, readConfig, writeConfig } from "../stack/pulumi";
import type { Draft } from "./draft";
import { KEPT, KNOWN_NAMES } from "./names";
import { placeOf, readTfvars, type Variable } from "./tfvars";
import { translate } from "./translate";

export interface ImportOptions extends StackOptions {
  readonly dryRun?: boolean;
}

const NAMES_SHOWN = 8;
const EMPTY_STACK: StackConfig = { values: {}, secrets: [], encrypted: [] };

function holdsPlaceholder(value: unknown): boolean {
  if (Array.isArray(value) || isMap(value)) return Object.values(value).some(holdsPlaceholder);
  return typeof value === "string" && /^\s*<[^<>]*>\s*$/.test(value);
}

function refuseOtherModules(path: string, variables: readonly Variable[]): void {
  const unknown = variables.map(({ name }) => name).filter((name) => !KNOWN_NAMES.includes(name));
  if (variables.length === 0) {
    throw new Failure(`${path} sets no variables. A comment runs to the next LF or CRLF; a CR alone ends no line.`);
  }
  if (unknown.length * 2 <= variables.length) return;
  const names = unknown.slice(0, NAMES_SHOWN).join(", ") + (unknown.length > NAMES_SHOWN ? " and more" : "");
  throw new Failure(
    `${path} looks like another module's file: the HPCC lite Terraform has no ${names}. ` +
      "Give the lite.auto.tfvars from its top folder. Nothing was written.",
  );
}

/** The values that no setting takes. A placeholder is only unfinished, and the program refuses it until it is filled. */
function wrongValues(path: string, draft: Draft): string[] {
  const unreadable = readSettings(draft.config).faults.flatMap((fault) => {
    const variable = draft.sourceOf(fault.key);
    if (variable === undefined || (typeof fault.value === "string" && holdsPlaceholder(fault.value))) return [];
    const key = fault.key.startsWith(variable.name) ? fault.key : `${variable.name} (${fault.key})`;
    return [`${placeOf(path, variable.line)}: ${describeFault({ ...fault, key })}`];
  });
  const refused = draft.problems.map(
    ({ variable, message }) => `${placeOf(path, variable.line)}: ${variable.name}: ${message}`,
  );
  return [...refused, ...unreadable];
}

/** What stands between the stack, once it has these values, and `pulumi up`. */
function stillToDo(stack: StackConfig, imported: Record<string, unknown>, folder: string): string[] {
  const values = { ...stack.values, ...imported };
  const unfilled = Object.keys(values).filter((name) => holdsPlaceholder(values[name]));
  // An unfilled value is as unknown as an encrypted one, and should hide no warning about the others.
  const encrypted = [...stack.encrypted.filter((name) => !(name in imported)), ...unfilled];
  const { faults, warnings } = assess({ ...stack, encrypted, values }, folder);
  return [
    ...unfilled.map(
      (name) => `${name}: Unfilled placeholder ${JSON.stringify(values[name])}. Set it with \`pulumi config set\`.`,
    ),
    ...faults.map((fault) => `Before \`pulumi up\`, mend ${describeFault(fault)}`),
    ...warnings,
  ];
}

async function write(draft: Draft, variables: readonly Variable[], options: StackOptions): Promise<[string, string[]]> {
  const stack = await openStack(options);
  const before = await readConfig(stack, { decrypt: false });
  const hasOwn = (name: string): boolean => name in before.values || before.secrets.includes(name);
  const values = Object.fromEntries(
    Object.entries(draft.config).filter(([name, value]) => !(holdsPlaceholder(value) && hasOwn(name))),
  );
  const kept = KEPT.filter(
    (name) => hasOwn(name) && !(name in values) && (name in draft.config || variables.some((v) => v.name === name)),
  );
  await writeConfig(stack, values, before.secrets);
  const notes = [
    ...kept.map((name) => `${name}: The file gives it no value to use, so the stack keeps its own.`),
    ...stillToDo(before, values, stack.project.folder),
  ];
  return [`Wrote ${Object.keys(values).length} settings to the stack ${stack.name}.`, notes];
}

export async function importTfvars(path: string, options: ImportOptions): Promise<Report> {
  const variables = await readTfvars(path);
  refuseOtherModules(path, variables);
  const draft = translate(variables);
  const { config } = draft;
  const faults = wrongValues(path, draft);
  if (faults.length > 0) {
    progress(faults.join("\n"));
    return { json: { config, notes: draft.notes, faults }, lines: ["Nothing was written."], exitCode: EXIT.faulty };
  }
  const [outcome, moreNotes] =
    options.dryRun === true
      ? ["This was a dry run. Nothing was written.", stillToDo(EMPTY_STACK, config, options.cwd)]
      : await write(draft, variables, options);
  const notes = [...draft.notes, ...moreNotes];
  const settings = Object.entries(config).map(([name, value]) => `  ${name}: ${JSON.stringify(value)}`);
  return {
    json: { config, notes },
    lines: ["Settings in the file", ...settings, ...section("Notes", bullets(notes)), "", outcome],
  };
}
