import { STORAGE_ACCOUNT } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";
import { describeValue } from "../reading/values";

const REQUIRED: Readonly<Record<string, readonly [property: string, value: unknown]>> = {
  [STORAGE_ACCOUNT]: ["allowBlobPublicAccess", false],
  "storage:BlobContainer": ["publicAccess", "None"],
};

export const storagePrivate = resourcePolicy({
  name: "storage-private",
  description: "No storage account or container allows anonymous reads.",
  check(resource) {
    const [property, wanted] = REQUIRED[resource.kind] ?? [];
    if (property === undefined) return [];
    const value = resource.props[property];
    return [
      value !== wanted &&
        `${property} is ${describeValue(value)}. Set it to ${describeValue(wanted)}, as ExternalStorage does.`,
    ];
  },
});
