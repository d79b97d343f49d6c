// A resource that leaves out its region or its tags looks like one that takes none, so these say which take them.

export const REGIONAL_KINDS = [
  "AzureMonitorWorkspace",
  "DataCollectionEndpoint",
  "DataCollectionRule",
  "ManagedCluster",
  "NatGateway",
  "PublicIPAddress",
  "ResourceGroup",
  "RouteTable",
  "StorageAccount",
  "UserAssignedIdentity",
  "VirtualNetwork",
  "Workflow",
  "Workspace",
];

export const TAGGED_KINDS = [...REGIONAL_KINDS, "AgentPool", "Secret"];
