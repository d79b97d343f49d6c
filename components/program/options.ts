import { Provider as AzureProvider } from "@pulumi/azure-native/provider";
import { Provider as DirectoryProvider } from "@pulumi/azuread/provider";
import type * as pulumi from "@pulumi/pulumi";

/** Options for all that `deploy` makes. Its lookups use the same `parent` and `providers`. */
export type DeployOptions = Pick<
  pulumi.ComponentResourceOptions,
  "parent" | "providers" | "dependsOn" | "transforms" | "transformations"
>;

/** The options with which a lookup uses the same providers as the resources do. */
export type Lookup = Pick<pulumi.InvokeOptions, "parent" | "provider">;

export function lookupOptions({ parent, providers = [] }: DeployOptions): Record<"azure" | "directory", Lookup> {
  const given = Object.values(providers);
  return {
    azure: { parent, provider: given.find((provider) => AzureProvider.isInstance(provider)) },
    directory: { parent, provider: given.find((provider) => DirectoryProvider.isInstance(provider)) },
  };
}
