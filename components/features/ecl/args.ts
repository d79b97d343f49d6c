import type * as pulumi from "@pulumi/pulumi";

export interface EclArgs {
  /** Signed ECL only, for embedded code, `PIPE` and external calls. */
  readonly codeSecurity?: boolean;
  /** OpenPGP public keys in ASCII armor, whose signed ECL is trusted. */
  readonly signingKeys?: readonly string[];
  /** Secrets for `GETSECRET`, by name: up to 56 lower-case letters, digits and hyphens. docs/ecl.md says who can read them. */
  readonly eclSecrets?: Readonly<Record<string, pulumi.Input<Readonly<Record<string, pulumi.Input<string>>>>>>;
  /** The compiler's login at private git repositories. */
  readonly git?: {
    /** It has the form of a secret's name. */
    readonly username: pulumi.Input<string>;
    /** An access token. It is kept secret. */
    readonly token: pulumi.Input<string>;
  };
}
