// Turns a rule into a Pulumi policy. It adds defaults for the rule's options, waivers, and reading of unknown values.
import type {
  PolicyConfigSchema,
  PolicyResource,
  ResourceValidationPolicy,
  StackValidationPolicy,
} from "@pulumi/policy";
import { readResource, type Resource } from "./resource";
import { asText } from "./values";

type JsonSchema = PolicyConfigSchema["properties"][string];

interface Rule<Options> {
  readonly name: string;
  readonly description: string;
  /** The JSON schema of each option. */
  readonly options?: { readonly [Key in keyof Options]: JsonSchema & { default: Options[Key] } };
  /** @default true */
  readonly waivable?: boolean;
}

/** Checks the inputs of each resource, before it is made. */
export interface ResourceRule<Options> extends Rule<Options> {
  readonly check: (resource: Resource, options: Options) => Violations;
}

/** Checks resources together, using their outputs and dependencies, once all of them are planned. */
export interface StackRule<Options> extends Rule<Options> {
  readonly check: (resources: readonly PolicyResource[], options: Options) => StackViolation[];
}

/** A message for each violation. `false` means that a test passed, so that rules can write `bad && "why"`. */
export type Violations = readonly (string | false)[];

export interface StackViolation {
  readonly message: string;
  /** Absent if it concerns the stack as a whole. */
  readonly about?: PolicyResource;
}

interface Waivers {
  readonly waivers?: Readonly<Record<string, string>>;
}

const WAIVERS: JsonSchema = {
  type: "object",
  description: "The reason for each exception, by the name of the Pulumi resource.",
  additionalProperties: { type: "string", pattern: "\\S" },
};

export function resourcePolicy<Options = object>(rule: ResourceRule<Options>): ResourceValidationPolicy {
  return {
    ...describe(rule),
    validateResource: (args, report) => {
      const options = { ...defaults(rule), ...args.getConfig<Waivers>() };
      if (isWaived(rule, options, args.name)) return;
      for (const message of rule.check(readResource(args), options)) if (message !== false) report(message);
    },
  };
}

export function stackPolicy<Options = object>(rule: StackRule<Options>): StackValidationPolicy {
  return {
    ...describe(rule),
    validateStack: (args, report) => {
      const options = { ...defaults(rule), ...args.getConfig<Waivers>() };
      for (const { message, about } of rule.check(args.resources, options))
        if (!about || !isWaived(rule, options, about.name)) report(message, about?.urn);
    },
  };
}

function describe<Options>({ name, description, options, waivable = true }: Rule<Options>): {
  name: string;
  description: string;
  configSchema: PolicyConfigSchema;
} {
  return { name, description, configSchema: { properties: { ...options, ...(waivable && { waivers: WAIVERS }) } } };
}

function defaults<Options>({ options }: Rule<Options>): Options {
  const entries = Object.entries<{ default: unknown }>(options ?? {});
  return Object.fromEntries(entries.map(([key, schema]) => [key, schema.default])) as Options;
}

function isWaived({ waivable = true }: { waivable?: boolean }, { waivers = {} }: Waivers, name: string): boolean {
  return waivable && asText(waivers[name]).trim() !== "";
}

/** The end of a message, for a rule that people have good reasons to waive. */
export function howToWaive(rule: string, { name }: Resource): string {
  return `If it is intended, put ${JSON.stringify({ [rule]: { waivers: { [name]: "the reason" } } })} in the file that --policy-pack-config names.`;
}
