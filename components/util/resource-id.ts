export interface ResourceId {
  readonly subscription: string;
  readonly resourceGroup: string;
  /** The resource's name, or its parent's if it is a child such as a subnet. */
  readonly name: string;
  readonly childName: string;
}

/** The parts of `/subscriptions/S/resourceGroups/G/providers/P/TYPE/NAME[/TYPE/CHILD]`. Absent ones are empty. */
export function parseResourceId(id: string): ResourceId {
  const [, , subscription = "", , resourceGroup = "", , , , name = "", , childName = ""] = id.split("/");
  return { subscription, resourceGroup, name, childName };
}

export function networkOfSubnet(subnetId: string): string {
  return subnetId.split("/").slice(0, -2).join("/");
}
