import gte from "semver/functions/gte";
import valid from "semver/functions/valid";
import { DEFAULT_NAMESPACE } from "../settings/defaults";
import { chartValues } from "../features/helm-values/settings";
import { HPCC_REPOSITORY, NEWEST_HPCC, OLDEST_HPCC } from "../chart/versions";
import { secretText } from "../settings/azure-kinds";
import { defaulted, optional, secret } from "../settings/define";
import { lowerCaseText, scalar, text, yesOrNo } from "../settings/kinds";

export interface HpccImage {
  /** The registry and path before the image's name. */
  readonly root: string;
  /** Such as `platform-core`. */
  readonly name: string;
  /** Left out, the tag follows the chart's version. */
  readonly version?: string;
}

const version = scalar(`\`latest\`, or a version from ${OLDEST_HPCC} such as \`${NEWEST_HPCC}\``, (typed) => {
  if (typed.toLowerCase() === "latest") return NEWEST_HPCC;
  const number = valid(/^v?(\d+\.\d+\.\d+)$/i.exec(typed)?.[1]);
  return number !== null && gte(number, OLDEST_HPCC) ? number : undefined;
});

const image = scalar(
  "an image such as `platform-ml` or `registry.example.com/team/platform-core:tag`",
  (typed): HpccImage | undefined => {
    const [, root = "hpccsystems", name, tag] =
      /^(?=.{1,255}$)(?:([a-z0-9][a-z0-9.-]*(?::\d+)?(?:\/[a-z0-9][a-z0-9._-]*)*)\/)?([a-z0-9][a-z0-9._-]*)(?::(\w[\w.-]*))?$/.exec(
        typed,
      ) ?? [];
    return name === undefined ? undefined : { root, name, version: tag };
  },
);

export const hpcc = {
  hpcc_version: optional(
    version,
    `\`${NEWEST_HPCC}\``,
    "The version of HPCC. `latest` is the newest that this release was tested with.",
  ),
  hpcc_namespace: defaulted(
    lowerCaseText(
      "a namespace of up to 40 letters, digits and hyphens that starts with a letter and is not one of the system's",
      /^(?!kube-|cert-manager$)[a-z]([a-z0-9-]{0,38}[a-z0-9])?$/,
    ),
    DEFAULT_NAMESPACE,
    "The Kubernetes namespace.",
  ),
  hpcc_chart: defaulted(
    text("a Helm repository's URL, an `oci://` reference or a folder", /^\P{Cc}{1,1024}$/u),
    HPCC_REPOSITORY,
    "Where the chart comes from. A folder's own version is the default `hpcc_version`.",
  ),
  hpcc_image: optional(
    image,
    "`hpccsystems/platform-core`",
    "The container image. With no tag, it follows `hpcc_version`.",
  ),
  hpcc_image_username: optional(secretText, "none", "The user name at a private registry."),
  hpcc_image_password: secret(secretText, "The password or token at that registry."),
  helm_values: defaulted(
    chartValues,
    {},
    "Chart values, merged over ours and then checked. Maps merge, a list says which entries exist, and a map in place of a list edits entries by name. `hpcc-aks values` prints the result.",
  ),
  helm_values_unchecked: defaulted(
    yesOrNo,
    false,
    "Only warn of `helm_values` that would be refused for undoing the storage, the login, an allow-list or the pods' fit.",
  ),
  debug: defaulted(yesOrNo, false, "Verbose HPCC logs."),
};
