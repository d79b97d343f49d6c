// Shares and containers that were made elsewhere.
import { parseResourceId } from "../util/resource-id";

export interface Store {
  readonly kind: "share" | "container";
  readonly resourceGroupName: string;
  readonly accountName: string;
  readonly name: string;
}

export function storeAt(id: string): Store {
  const { resourceGroup, name: account } = parseResourceId(id);
  const [service = "", , , name = ""] = id.toLowerCase().split("/").slice(-4);
  const kind = service === "blobservices" ? "container" : "share";
  return { kind, resourceGroupName: resourceGroup, accountName: account.toLowerCase(), name };
}
