// Which registry an image comes from, and whether the nodes may pull from it.
import { runsRestic } from "../backup/plan";
import { parseResourceId } from "../../util/resource-id";
import type { Settings } from "../../plan/features";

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
export function registryLogin(settings: Settings, path: string): { username: string; password: string } | undefined {
  const { hpcc_image: image, hpcc_image_username: username, hpcc_image_password: password } = settings;
  if (image === undefined || username === undefined || password === undefined) return undefined;
  return (hostOf(image.root) ?? "docker.io") === (hostOf(path) ?? "docker.io") ? { username, password } : undefined;
}

/** Not faults: a registry may allow anonymous pulls, or the nodes may have been given a role by hand. */
export function registryWarnings(settings: Settings): string[] {
  const { components, container_registry_id: id } = settings;
  const paths = {
    hpcc_image: components.includes("hpcc") ? settings.hpcc_image?.root : undefined,
    cert_manager_registry: components.includes("aks") ? settings.cert_manager_registry : undefined,
    "authn_entra.image": settings.authn_entra?.image,
    restic_image: runsRestic(settings) ? settings.restic_image : undefined,
  };
  return Object.entries(paths).flatMap(([key, path = ""]) => {
    // A registry's name has no hyphen. Azure may add a hash after one, or a region after a dot.
    const name = /^([a-z0-9]+)([-.].+)?\.azurecr\.io(:443)?$/.exec(hostOf(path) ?? "")?.[1];
    if (name === undefined || name === parseResourceId(id ?? "").name.toLowerCase()) return [];
    if (registryLogin(settings, path)) return [];
    const cause = id === undefined ? "has no password" : "has no password and is not container_registry_id";
    return `${key} is in an Azure registry that ${cause}, so the nodes may be refused its images. Set container_registry_id to that registry's id, from \`az acr show\`.`;
  });
}
