// What ECL may do, and the Secrets that it and its compiler get.
import type * as pulumi from "@pulumi/pulumi";
import { mapAt, type Values } from "../../chart/reading";
import { SECRETS } from "../../chart/secret-names";
import { shortHash } from "../../util/digest";
import { GIT_MOUNT } from "./git";

export interface EclArgs {
  /** Signed ECL only, for embedded code, `PIPE` and external calls. */
  readonly codeSecurity?: boolean;
  /** OpenPGP public keys in ASCII armor, whose signed ECL is trusted. */
  readonly signingKeys?: readonly string[];
  /** Secrets for `GETSECRET`, by name: up to 56 lower-case letters, digits and hyphens. docs/ecl.md says who can read them. */
  readonly eclSecrets?: Readonly<Record<string, pulumi.Input<Readonly<Record<string, pulumi.Input<string>>>>>>;
  /** The compiler's login at private git repositories. */
  readonly git?: {
    /** The name that goes with the token. */
    readonly username: pulumi.Input<string>;
    /** An access token. It is kept secret. */
    readonly token: pulumi.Input<string>;
    /**
     * The hosts that may be given the token, each with any port. One that speaks plain HTTP starts with `http://`.
     * @default ["github.com"]
     */
    readonly hosts?: readonly string[];
  };
}

/** HTTPCALL and SOAPCALL put this before the name in `'secret:name'`. */
export const CONNECTION_PREFIX = "http-connect-";

export function eclSecretName(name: string): string {
  return `hpcc-ecl-${name}`;
}

/** The name follows from the key, so that the compiler restarts when a key is replaced. Its keyring would keep the old one. */
export function signerSecretName(publicKey: string): string {
  return `hpcc-signer-${shortHash(publicKey, 12)}`;
}

/** The compiler reads keys by number, and stops at the first gap. So ours take the first that the user has left free. */
function numbered(ours: readonly string[], { secrets }: Values): Values {
  const theirs = mapAt(secrets, "codeVerify");
  const length = ours.length + Object.keys(theirs).length;
  const free = Array.from({ length }, (_, index) => `gpg-public-key-${index + 1}`).filter((id) => !(id in theirs));
  return Object.fromEntries(free.slice(0, ours.length).map((id, index) => [id, ours[index]]));
}

/** The arguments without their secrets, which would make all the chart's values secret. */
export interface EclSpec extends Pick<EclArgs, "codeSecurity" | "signingKeys"> {
  readonly secretNames?: readonly string[];
  readonly hasGitLogin?: boolean;
}

export function eclValues(spec: EclSpec, overrides: Values): Values {
  const { codeSecurity, signingKeys = [], secretNames = [], hasGitLogin } = spec;
  const trust = codeSecurity === true ? "allowSigned" : "allow";
  const named = (forConnections: boolean): Values => {
    const names = secretNames.filter((name) => name.startsWith(CONNECTION_PREFIX) === forConnections);
    return Object.fromEntries(names.map((name) => [name, eclSecretName(name)]));
  };
  const trusted = [...(codeSecurity === true ? [SECRETS.libraryKey] : []), ...signingKeys.map(signerSecretName)];
  const categories = Object.entries({
    // GETSECRET reads only eclUser.
    ecl: named(true),
    eclUser: named(false),
    git: hasGitLogin === true ? { [GIT_MOUNT]: SECRETS.git } : {},
    codeVerify: numbered(trusted, overrides),
  }).filter(([, secrets]) => Object.keys(secrets).length > 0);
  return {
    security: { eclSecurity: { embedded: trust, pipe: trust, extern: trust, datafile: "allow" } },
    ...(categories.length > 0 && { secrets: Object.fromEntries(categories) }),
  };
}
