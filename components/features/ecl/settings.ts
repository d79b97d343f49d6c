import { z } from "zod";
import { secretText } from "../../settings/azure-kinds";
import { defaulted, optional, secret, type ValuesOf } from "../../settings/define";
import { ANY_SEPARATOR, type Kind, line, listOf, mapOf, text, unquoted, yesOrNo } from "../../settings/kinds";
import { DEFAULT_GIT_HOSTS } from "./git";
import { publicKeys } from "./public-keys";

/** The chart names a volume `secret-` and this. */
const VOLUME_NAME = /^[a-z0-9]([a-z0-9-]{0,54}[a-z0-9])?$/;

// Neither is put in lower case, because ECL asks for it letter by letter and gets nothing if it is absent.
const secretName = text("a name of up to 56 lower-case letters, digits and hyphens", VOLUME_NAME);
// HPCC skips a key that is no XML tag: system/jlib/jsecrets.cpp.
const secretKey = text(
  "a key of up to 100 letters, digits, `-`, `_` and `.` that starts with a letter and ends with a letter or digit",
  /^[a-z]([\w.-]{0,98}[a-z0-9])?$/i,
);

const gitHost = text(
  "a host such as `git.example.com`, with any port, and with `http://` first if it speaks no HTTPS",
  /^(http:\/\/)?[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?(:\d{1,5})?$/,
  // As copied from a repository's URL. Git leaves a scheme's usual port out of the host.
  (typed) => typed.toLowerCase().replace(/^https:\/\/|(?<=[^/])\/(?!\/).*|:443(?=\/|$)/g, ""),
);

const verbatim: Kind<string> = {
  takes: "text",
  schema: z
    // A number has lost its leading zeros, or its last digits, before it gets here.
    .string("Give text: set it with --secret, or put it in quotes in the stack's file.")
    .refine((value) => value !== "", "It is empty. Give its value, or remove the key."),
};

export const ECL_SETTINGS = {
  ecl_secrets: secret(
    mapOf(
      secretName,
      mapOf(secretKey, verbatim, 50, "a map from a key to its value"),
      50,
      "a map from a name to its keys and values",
    ),
    "Secrets for ECL's `GETSECRET`. Those named `http-connect-…` are for `HTTPCALL` and `SOAPCALL`. See [code and secrets](ecl.md#secrets).",
    { effect: "restarts pods" },
  ),
  ecl_git_username: optional(
    text("a user name (with an access token, most hosts take any name)", line(256), unquoted),
    "none",
    "The compiler's user name at private git repositories. See [code and secrets](ecl.md#private-git-repositories).",
  ),
  ecl_git_token: secret(secretText, "That user's access token.", { placeholder: "unknown" }),
  ecl_git_hosts: defaulted(
    listOf(gitHost, 20, ANY_SEPARATOR),
    DEFAULT_GIT_HOSTS,
    "The hosts that may be given that token.",
    {
      secrecy: "allowed",
    },
  ),
  code_signing_public_keys: defaulted(
    publicKeys,
    [],
    "With `enable_code_security`, whose signed ECL is trusted. See [code and secrets](ecl.md#signed-code).",
    { effect: "restarts pods" },
  ),
  enable_code_security: defaulted(
    yesOrNo,
    false,
    "Allow embedded code, `PIPE` and external calls in signed ECL only.",
    { effect: "restarts pods" },
  ),
};

export type EclSettings = ValuesOf<typeof ECL_SETTINGS>;
