// The current run of Pulumi: its stack's name, the secrets to keep out of its messages, and how to end it with one.
import { AsyncLocalStorage } from "node:async_hooks";
import { inspect } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import { SettingsError } from "../util/diagnostics";
import { unlessThrown } from "../util/values";

/** Each run has its own filter, so two stacks in one process never use each other's. */
const filterOfRun = new AsyncLocalStorage<(message: string) => string>();

/** Has `concealed` use this filter in `work`, and in every `apply` that `work` sets up. */
export function concealing<T>(filter: (message: string) => string, work: () => T): T {
  return filterOfRun.run(filter, work);
}

/** A message without the run's secret settings. The engine hides only a whole secret, exactly as it was typed. */
export const concealed = (message: string): string => filterOfRun.getStore()?.(message) ?? message;

/** Our own refusals and Azure's are plain errors. Any other kind, such as a TypeError, is a bug, and keeps its stack. */
function describe(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  return cause.name === "Error" || cause instanceof SettingsError ? cause.message : inspect(cause);
}

/**
 * Ends the run with a message. Use it for any failure inside an `apply`. With an ordinary error, the SDK puts a
 * property's name before the message and attaches the failed promise, which then takes half a minute and gigabytes of
 * memory to print.
 *
 * @param conceal Hides secret settings in the message.
 */
export function failRun(cause: unknown, conceal = concealed): never {
  const message = conceal(describe(cause));
  throw Object.defineProperties(new pulumi.RunError(message), {
    message: { get: () => message, set: () => undefined },
    cause: { value: cause },
    [inspect.custom]: { value: () => message },
  });
}

/** Whether the Automation API runs this program inside another process, with a workspace of its own. */
export function isInlineProgram(): boolean {
  return pulumi.runtime.getEngine() !== undefined && process.env.PULUMI_NODEJS_MONITOR === undefined;
}

/**
 * What `--stack` takes. On Pulumi Cloud the short name means the user's default organization. A self-managed backend
 * calls every organization `organization`, and its older layout takes only the short name.
 */
export function qualifiedStackName(): string {
  const stack = pulumi.getStack();
  // The mocks of a user's unit test need not name an organization.
  const organization = unlessThrown(pulumi.getOrganization) ?? "organization";
  return organization === "organization" ? stack : `${organization}/${pulumi.getProject()}/${stack}`;
}

/** The codes in the setting `confirm` of the stack's config. */
export const confirmedInConfig = (): string => new pulumi.Config().get("confirm") ?? "";

export const confirmCommand = (code: string): string =>
  `pulumi config set confirm ${code} --stack ${qualifiedStackName()}`;
