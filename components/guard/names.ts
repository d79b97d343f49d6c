// The names of the holdings that other features' holdings are inside.

export const NETWORK = "network";
export const CLUSTER = "cluster";
/** The nodes that HPCC's pods run on. */
export const NODES = "nodes";
