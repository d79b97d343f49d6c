import { containerRegistryId, placeholderId, secretText } from "../../settings/azure-kinds";
import { optional, secret, type ValuesOf } from "../../settings/define";
import type { GeneralSettings } from "../../settings/general";
import { scalar } from "../../settings/kinds";
export interface HpccImage {
  /** The registry and path before the image's name. */
  readonly root: string;
  /** Such as `platform-core`. */
  readonly name: string;
  /** Left out, the tag follows the chart's version. */
  readonly version?: string;
}

const hpccImage = scalar(
  "an image such as `platform-ml` or `registry.example.com/team/platform-core:tag`",
  (typed): HpccImage | undefined => {
    const [, root = "hpccsystems", name, tag] =
      /^(?=.{1,255}$)(?:([a-z0-9][a-z0-9.-]*(?::\d+)?(?:\/[a-z0-9][a-z0-9._-]*)*)\/)?([a-z0-9][a-z0-9._-]*)(?::(\w[\w.-]*))?$/.exec(
        typed,
      ) ?? [];
    return name === undefined ? undefined : { root, name, version: tag };
  },
);

export const REGISTRY_SETTINGS = {
  hpcc_image: optional(
    hpccImage,
    "`hpccsystems/platform-core`",
    "The container image. With no tag, it follows `hpcc_version`.",
    { effect: "restarts pods", secrecy: "allowed" },
  ),
  hpcc_image_username: optional(secretText, "none", "The user name at a private registry.", { secrecy: "allowed" }),
  hpcc_image_password: secret(secretText, "The password or token at that registry.", { placeholder: "unknown" }),
  container_registry_id: optional(
    containerRegistryId,
    "none",
    "An Azure Container Registry that the nodes may pull from with no password. It may be in another subscription.",
    { placeholder: placeholderId("ContainerRegistry/registries") },
  ),
};

export type RegistrySettings = GeneralSettings & ValuesOf<typeof REGISTRY_SETTINGS>;
