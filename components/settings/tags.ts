import type { GeneralSettings } from "./general";

export function ownerTags(settings: GeneralSettings): Record<string, string> {
  const ours = {
    owner: settings.aks_admin_name,
    owner_email: settings.aks_admin_email,
    owner_username: settings.admin_username,
    application: "hpcc",
  };
  // Azure compares tag names without case, and refuses two that are the same.
  const overridden = Object.keys(settings.extra_tags).map((name) => name.toLowerCase());
  return {
    ...Object.fromEntries(Object.entries(ours).filter(([name]) => !overridden.includes(name))),
    ...settings.extra_tags,
  };
}

/** The arguments that every component with a resource group of its own takes. */
export function siteArgs(settings: GeneralSettings): {
  location: string;
  namePrefix: string;
  tags: Record<string, string>;
} {
  return { location: settings.aks_azure_region, namePrefix: settings.name_prefix, tags: ownerTags(settings) };
}
