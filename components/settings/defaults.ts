// Defaults that a setting shares with a component's argument or a policy's option.

/** The regions that a stack may use until more are allowed. It is a limit, whichever regions have known prices. */
export const DEFAULT_REGIONS = ["eastus", "eastus2", "centralus"];

export const DEFAULT_PREFIX = "hpcc";
export const DEFAULT_NAMESPACE = "hpcc";
export const DEFAULT_REPLICATION = "ZRS";
export const DEFAULT_TIER = "Free";
export const DEFAULT_NETWORK_POLICY = "cilium";
export const DEFAULT_OUTBOUND = "loadBalancer";
