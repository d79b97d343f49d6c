const SLOW = ["VirtualNetwork", "StorageAccount", "ManagedCluster", "AgentPool", "Release"];

/** From an exported state: the kinds of slow resource that a named one waits for, directly or not. */
export function slowStepsBefore({ deployment: { resources } }) {
  const byUrn = new Map(resources.map((resource) => [resource.urn, resource]));
  const collect = ({ dependencies = [], provider }, seen: Set<string>) => {
    for (const urn of [...dependencies, ...(provider ? [provider.replace(/::[^:]*$/, "")] : [])]) {
      if (!seen.has(urn)) collect(byUrn.get(urn), seen.add(urn));
    }
    return seen;
  };
  return (name: string) =>
    [
      ...collect(
        resources.find(({ urn }) => urn.endsWith(`::${name}`)),
        new Set(),
      ),
    ]
      .map((urn) => byUrn.get(urn).type.split(":").pop())
      .filter((kind) => SLOW.includes(kind))
      .sort();
}
