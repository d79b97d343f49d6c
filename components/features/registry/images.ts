// Which registry an image comes from, and whether the nodes may pull from it.
import { type Check, warn } from "../../settings/check";
import type { RegistryCredentials } from "../../shared/contracts";
import type { Wiring } from "../../shared/feature";
import { parseResourceId } from "../../util/resource-id";
import type { RegistrySettings } from "./settings";

const DOCKER_HUB_LOGIN = "https://index.docker.io/v1/";

/** Docker's rule: the first part of a path is a host only if it looks like one. Otherwise the image is on Docker Hub. */
function hostOf(path: string): string | undefined {
  const [first = ""] = path.split("/");
  return /[.:]|^localhost$/.test(first) ? first : undefined;
}

/** The content of a pull Secret for the images under a path. */
export function dockerConfig<Login>(path: string, login: Login): { auths: Record<string, Login> } {
  return { auths: { [hostOf(path) ?? DOCKER_HUB_LOGIN]: login } };
}

/** The user name and password of HPCC's image, if a path is on the same host. No other host may be sent them. */
export function registryLogin(
  inputs: Wiring<RegistrySettings>["inputs"],
  path: string,
): RegistryCredentials | undefined {
  const { hpcc_image: image, hpcc_image_username: username, hpcc_image_password: password } = inputs;
  if (image === undefined || username === undefined || password === undefined) return undefined;
  return (hostOf(image.root) ?? "docker.io") === (hostOf(path) ?? "docker.io") ? { username, password } : undefined;
}

/** It is no error, because a registry may allow anonymous pulls, or someone may have given the nodes a role by hand. */
export function warnIfUnpullable<S extends RegistrySettings>(
  key: string,
  pathOf: (settings: S) => string | false | undefined,
): Check<S> {
  return warn((settings) => {
    const path = pathOf(settings);
    if (typeof path !== "string") return false;
    // A registry's name has no hyphen. Azure may add a hash after one, or a region after a dot.
    const name = /^([a-z0-9]+)([-.].+)?\.azurecr\.io(:443)?$/.exec(hostOf(path) ?? "")?.[1];
    const id = settings.container_registry_id;
    if (name === undefined || name === parseResourceId(id ?? "").name.toLowerCase() || registryLogin(settings, path))
      return false;
    const cause = id === undefined ? "has no password" : "has no password and is not container_registry_id";
    return `${key} is in an Azure registry that ${cause}, so the nodes may be refused its images. Set container_registry_id to that registry's id, from \`az acr show\`.`;
  });
}
