// Azure's SDK gives each resource an alias for every API version that once had a type of its own, 113 for the cluster.
// No release of ours made a resource of such a type, and sending them takes a tenth of a preview's time.
import * as pulumi from "@pulumi/pulumi";

function isOfApiVersion(alias: unknown): boolean {
  const { type } = alias as pulumi.Alias;
  return typeof type === "string" && /^azure-native:\w+\/v\d/.test(type);
}

/** Leaves those aliases off the resources that `create` makes, and off no others. */
export function withoutVersionAliases<Made>(
  opts: pulumi.ComponentResourceOptions,
  create: (opts: pulumi.ComponentResourceOptions) => Made,
): Made {
  // A program's own resource inherits this transformation if it names one of our components as its parent.
  let isOurs = true;
  const drop: pulumi.ResourceTransformation = ({ props, opts: own }) =>
    isOurs && own.aliases
      ? { props, opts: { ...own, aliases: own.aliases.filter((alias) => !isOfApiVersion(alias)) } }
      : undefined;
  // It runs before the program's own transformations, so an alias that one of those adds stays.
  const made = create(pulumi.mergeOptions({ transformations: [drop] }, opts));
  isOurs = false;
  return made;
}
