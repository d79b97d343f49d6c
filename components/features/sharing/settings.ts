import { z } from "zod";
import { cidrs, clusterId, label, subnetId } from "../../settings/azure-kinds";
import { defaulted, secret, type ValuesOf } from "../../settings/define";
import { mapOf, record, scalar } from "../../settings/kinds";
import type { StorageSettings } from "../../storage/settings";
import type { NetworkSettings } from "../../vnet/settings";
import type { EclSettings } from "../ecl/settings";
import type { SleepSettings } from "../sleep/settings";
import { grant } from "./grant";

const MOST = 10;
/** The chart puts it inside the names of volumes, which Kubernetes limits to 63 characters. */
const name = label(20);

const day = scalar(
  "a day such as `2030-06-30`",
  (typed) =>
    // YAML reads a bare date as a time, and Pulumi passes it on as one.
    z.iso.date().safeParse(typed.replace(/[T ]00:00:00.*/, "").replaceAll("/", "-")).data,
);

const reader = record({
  cluster_id: clusterId.schema.optional(),
  until: day.schema,
  subnet_id: subnetId.schema.optional(),
  addresses: cidrs(20).schema.optional(),
});

export const SHARING_SETTINGS = {
  share_files_with: defaulted(
    mapOf(name, reader, MOST, `a map from a name to ${reader.takes}`),
    {},
    "The stacks that may read this one's files. Each gets a grant in the output `file_grants`. See [remote files](remote-files.md).",
    { effect: "restarts pods" },
  ),
  remote_clusters: secret(
    mapOf(name, grant, MOST, `a map from a name to ${grant.takes}`),
    "The stacks whose files ECL may read, as `~remote::NAME::…`.",
    { effect: "restarts pods" },
  ),
};

export type SharingSettings = StorageSettings &
  NetworkSettings &
  EclSettings &
  SleepSettings &
  ValuesOf<typeof SHARING_SETTINGS>;

export type ReaderSetting = z.output<typeof reader.schema> & { readonly name: string };

/** A grant holds through its last day, in UTC. */
export const endOf = (until: string): string => `${until}T23:59:59Z`;

export const hasEnded = (time: string): boolean => Date.parse(time) < Date.now();

/** What tells one stack from another that later takes its name. */
export const identityOf = (each: ReaderSetting): string => String(each.cluster_id ?? each.subnet_id).toLowerCase();

/** Those whose grants have not ended. */
export function readersOf({ share_files_with: readers, components }: SharingSettings): ReaderSetting[] {
  if (!components.includes("hpcc")) return [];
  return Object.entries(readers)
    .map(([key, each]) => ({ ...each, name: key }))
    .filter(({ until }) => !hasEnded(endOf(until)))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
