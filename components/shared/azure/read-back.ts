import type * as pulumi from "@pulumi/pulumi";
import { parseResourceId, type ResourceId } from "../../util/resource-id";
import { failRun } from "../run";

/**
 * Reads a resource from Azure once it exists. While a preview updates a resource, even by a tag, the provider reports
 * its computed outputs as unknown, and whatever uses them would be shown as changed or replaced.
 */
export function readBack<T>(resource: pulumi.CustomResource, read: (id: ResourceId) => Promise<T>): pulumi.Output<T> {
  return resource.id.apply((id) => read(parseResourceId(id)).catch(failRun));
}

/** The result of a lookup, or undefined if Azure has no such resource. */
export async function ifFound<T>(lookup: Promise<T>): Promise<T | undefined> {
  try {
    return await lookup;
  } catch (error) {
    // The provider's own form, then the Azure SDK's for an answer that is not JSON. A message may quote other statuses.
    const status = error instanceof Error && /\b(?:Status=|RESPONSE )(\d{3})\b/.exec(error.message)?.[1];
    return status === "404" ? undefined : failRun(error);
  }
}
