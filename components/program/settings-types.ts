// The types of the settings as a program writes them. They follow from the schema, so a new setting needs nothing here.
import type * as pulumi from "@pulumi/pulumi";
import type { HpccImage } from "../features/registry/settings";
import type { Settings } from "../plan/features";
import type { TimeOfDay } from "../settings/time-kinds";

/** Any text, in a way that leaves an editor the choices of a setting to offer. */
type Text = string & Record<never, never>;

/** The value itself, or text as `pulumi config set` takes it. */
type Spelled<T> = unknown extends T
  ? unknown
  : T extends boolean | number
    ? T | string
    : T extends string | HpccImage | TimeOfDay
      ? Extract<T, string> | Text | number
      : T extends readonly (infer Entry)[]
        ? readonly Written<Entry>[] | string | number
        : { readonly [Key in keyof T]: Written<T[Key]> } | string;

type Written<T> = pulumi.Input<Spelled<NonNullable<T>> | null | undefined>;

/**
 * The settings in docs/settings.md. Each takes its value, its text as in a stack's config, or an Output of either.
 * The required ones are optional here, since the compiler cannot see them in a map that a program spreads.
 */
export type DeploySettings = {
  readonly [Name in Exclude<keyof Settings, "backup" | "helm_values">]?: Written<Settings[Name]>;
} & {
  readonly backup?: Written<Settings["backup"] | boolean>;
  readonly helm_values?: pulumi.Input<object | string | null | undefined>;
};
