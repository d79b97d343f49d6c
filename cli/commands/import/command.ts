// `hpcc-aks import`
import { readSettings } from "../../../components/plan/read";
import { secretsOf } from "../../../components/plan/secrecy";
import { HIDDEN, withoutCredentials } from "../../../components/util/credentials";
import { formatDiagnostic, isError, messagesAt } from "../../../components/util/diagnostics";
import { leavesOf, mapValues, textsAmong } from "../../../components/util/values";
import { EXIT, Failure } from "../../shared/failure";
import type { StackOptions } from "../../shared/options";
import { bullets, progress, type Report, section } from "../../shared/report";
import { draftOf, type StackConfig } from "../../stack/config";
import type { Draft } from "./draft";
import { KEPT, KNOWN_NAMES } from "./names";
import { describeReplacement, dryTarget, EMPTY_STACK, realTarget, replacements, secretsAmong } from "./target";
import { readTfvars, sourcePosition, type Variable } from "./tfvars";
import { translate } from "./translate";

export interface ImportOptions extends StackOptions {
  readonly dryRun?: boolean;
}

const NAMES_SHOWN = 8;

function holdsPlaceholder(value: unknown): boolean {
  return textsAmong(...leavesOf(value)).some((text) => /^\s*<[^<>]*>\s*$/.test(text));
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

/** The errors in the file. A placeholder such as <YOUR NAME> is none: it is imported, and the program then refuses it. */
function wrongValues(path: string, draft: Draft): string[] {
  const unreadable = readSettings(draft.config).faults.flatMap((fault) => {
    const variable = draft.sourceOf(fault.key);
    if (variable === undefined || (typeof fault.value === "string" && holdsPlaceholder(fault.value))) return [];
    const key = fault.key.startsWith(variable.name) ? fault.key : `${variable.name} (${fault.key})`;
    return [{ ...fault, key, line: variable.line }];
  });
  return [...draft.diagnostics.filter(isError), ...unreadable].map((error) =>
    withoutCredentials(`${sourcePosition(path, error.line)}: ${formatDiagnostic(error)}`),
  );
}

/** What the user must still fix or know before `pulumi up`, once the stack has the imported values. */
function stillToDo(stack: StackConfig, imported: Record<string, unknown>, folder: string): string[] {
  const values = { ...stack.values, ...imported };
  const unfilled = Object.keys(values).filter((name) => holdsPlaceholder(values[name]));
  // An unfilled value is as unknown as an encrypted one, and should hide no warning about the others.
  const encrypted = [...stack.encrypted.filter((name) => !(name in imported)), ...unfilled];
  const { diagnostics } = draftOf({ ...stack, encrypted, values }, folder);
  // Only an imported value is shown, because one that the stack had may hold secrets beside its placeholder.
  const quoted = (name: string): string => (name in imported ? ` ${JSON.stringify(imported[name])}` : "");
  return [
    ...unfilled.map((name) => `${name}: Unfilled placeholder${quoted(name)}. Set it with \`pulumi config set\`.`),
    ...diagnostics.filter(isError).map((fault) => `Before \`pulumi up\`, fix ${formatDiagnostic(fault)}`),
    ...messagesAt("warning", diagnostics),
  ];
}

function shown(values: Record<string, unknown>, secrets: readonly string[]): Record<string, unknown> {
  return mapValues(values, (value, name) => (secrets.includes(name) ? HIDDEN : value));
}

export async function importTfvars(path: string, options: ImportOptions): Promise<Report> {
  const variables = await readTfvars(path);
  refuseOtherModules(path, variables);
  const draft = translate(variables);
  const { config } = draft;
  const changes = messagesAt("info", draft.diagnostics);
  const faults = wrongValues(path, draft);
  if (faults.length > 0) {
    progress(faults.join("\n"));
    const json = { config: shown(config, secretsAmong(config, EMPTY_STACK)), notes: changes, faults };
    return { json, lines: ["Nothing was written."], exitCode: EXIT.faulty };
  }
  if (Object.keys(config).length === 0)
    throw new Failure([`${path} gives no setting, so nothing was written.`, ...bullets(changes)].join("\n"));

  const { before, folder, write } = await (options.dryRun === true ? dryTarget : realTarget)(options);
  const hasOwn = (name: string): boolean => name in before.values || before.secrets.includes(name);
  const values = Object.fromEntries(
    Object.entries(config).filter(([name, value]) => !(holdsPlaceholder(value) && hasOwn(name))),
  );
  const kept = KEPT.filter(
    (name) => hasOwn(name) && !(name in values) && (name in config || variables.some((v) => v.name === name)),
  );
  const secrets = secretsAmong(config, before);
  const { conceal } = secretsOf(config, readSettings(config), secrets);
  const replaced = replacements(before, values);
  const notes = [
    ...changes,
    ...kept.map((name) => `${name}: The file gives it no value to use, so the stack keeps its own.`),
    ...stillToDo(before, values, folder),
  ].map(conceal);
  const settings = Object.entries(shown(config, secrets)).map(([name, value]) => `  ${name}: ${JSON.stringify(value)}`);
  return {
    json: { config: shown(config, secrets), notes, replaced },
    lines: [
      "Settings in the file",
      ...settings,
      ...section("Notes", bullets(notes)),
      ...section(
        "Values of the stack that these replace. If it is deployed, read `pulumi preview`: a change can delete data.",
        bullets(replaced.map(describeReplacement)),
      ),
      "",
      await write(values),
    ],
  };
}
