// What a stack has deployed, read from its resources in the state. The stack's own outputs would not do: a program need
// not export them, and they are out of date after a failed update or a partial destroy.
import { z } from "zod";
import { GROUPS_ANNOTATION } from "../features/entra/proxy-config";
import { hpccVersionIn } from "../chart/hpcc-version";

/** Each resource's outputs, by its URN. */
export type StateResources = Readonly<Record<string, { readonly outputs?: unknown }>>;

/** Where a component's resource group is, in the words of the settings. */
export interface Place {
  readonly prefix: string;
  readonly region: string;
}

export interface OwnAccount {
  readonly name: string;
  readonly resourceGroup: string;
  readonly place: Place;
  /** Only for Dali's account. */
  readonly premium?: boolean;
  /** Only for a data account: the number of accounts that its data is striped over. */
  readonly stripes?: number;
  /** Only for a landing zone's account: the zone's name. */
  readonly zone?: string;
}

/** A `member` is a group whose members sign in to ECL Watch with Entra. */
export type Role = "admin" | "user" | "viewer" | "copier" | "owner" | "member";

export interface Deployed {
  /** The storage accounts that the stack made. */
  readonly accounts: readonly OwnAccount[];
  readonly locked: boolean;
  readonly backupAccount?: OwnAccount & { readonly replication: string };
  /** The accounts of `existing_storage`, each once: Dali's, the services', then the data's in their order. */
  readonly attached: readonly string[];
  /** The cluster's volumes. `index` counts from 0 among a plane's devices. */
  readonly mounts: readonly { readonly plane: string; readonly index: number; readonly account: string }[];
  /** The existing landing zones that the cluster mounts. */
  readonly mountedZones: readonly { readonly zone: string; readonly account: string; readonly store?: string }[];
  /** The network that the stack made. */
  readonly network?: Place & { readonly cidr: string; readonly resourceGroup: string; readonly name: string };
  readonly cluster?: {
    readonly name?: string;
    readonly home?: Place & { readonly resourceGroup: string };
    readonly subnetId?: string;
    readonly nodeResourceGroup?: string;
  };
  /** The HPCC that was last deployed on the data, even if its release is gone. */
  readonly hpccVersion?: string;
  readonly grants: readonly { readonly role: Role; readonly objectId: string }[];
  readonly lastDeployer: { readonly objectId?: string; readonly address?: string };
  /** The allow-lists, without the nodes' own way out. */
  readonly allowed: Readonly<Record<"api" | "hpcc" | "zones", readonly string[]>>;
  readonly dnsRecords: readonly { readonly name: string; readonly fqdn?: string }[];
}

const texts = z.array(z.string());
const group = z.object({ name: z.string(), location: z.string() });
const usersVisibility = z.object({
  global: z.object({ visibilities: z.object({ users: z.object({ loadBalancerSourceRanges: texts }) }) }),
});
const cluster = z.object({
  name: z.string().optional(),
  nodeResourceGroup: z.string().optional(),
  agentPoolProfiles: z.array(z.object({ vnetSubnetID: z.string().optional() })).optional(),
  apiServerAccessProfile: z.object({ authorizedIPRanges: texts.nullish() }).nullish(),
});
const volumeAttributes = z.object({
  storageAccount: z.string(),
  shareName: z.string().optional(),
  containerName: z.string().optional(),
});
const volume = z.object({ spec: z.object({ csi: z.object({ volumeAttributes }) }) });
const account = z.object({
  name: z.string(),
  kind: z.string().optional(),
  sku: z.object({ name: z.string() }).optional(),
});
const firewall = z.object({
  networkRuleSet: z.object({ ipRules: z.array(z.object({ iPAddressOrRange: z.string() })) }),
});

/** Who may reach ECL Watch, if these Helm values say. */
export function allowListIn(values: unknown): string[] | undefined {
  return usersVisibility.safeParse(values).data?.global.visibilities.users.loadBalancerSourceRanges;
}

export function readDeployed(resources: StateResources): Deployed {
  /** The resources whose URN ends in a type and a name that match, with what the name's pattern captures. */
  const find = <T>(type: string, name: string, shape: z.ZodType<T>): (T & { captured: string[] })[] => {
    const pattern = new RegExp(`:${type}::${name}$`);
    return Object.entries(resources).flatMap(([urn, { outputs = {} }]) => {
      const match = pattern.exec(urn);
      const read = match && shape.safeParse(outputs).data;
      return match && read ? [{ ...read, captured: match.slice(1) }] : [];
    });
  };
  const [networkGroup] = find("ResourceGroup", "vnet-group", group);
  const network = z.object({ name: z.string(), addressSpace: z.object({ addressPrefixes: texts }) });
  const [vnet] = find("VirtualNetwork", "vnet-network", network);
  const cidr = vnet?.addressSpace.addressPrefixes[0];
  const [aks] = find("ManagedCluster", "aks-cluster", cluster);
  const [nat] = find("PublicIPAddress", "vnet-nat-address", z.object({ ipAddress: z.string() }));
  const [gate] = find("Command", "aks-access", z.object({ environment: z.object({ DEPLOYER: z.string() }) }));
  const [stack] = find("pulumi:Stack", ".*", z.object({ deployer: z.object({ address: z.string() }) }));
  const [release] = find("Release", "hpcc-release", z.object({ values: z.unknown(), version: z.string().optional() }));
  // What a partial destroy leaves out of date is, here, just what is wanted.
  const [record] = find("pulumi:Stack", ".*", z.object({ deployment: z.object({ data_hpcc_version: z.string() }) }));
  const [clusterGroup] = find("ResourceGroup", "aks-group", group);
  const [storage] = find("ExternalStorage", "storage", z.object({ accountNames: texts }));
  const admitted = find("Command", "storage-admit-(\\w+)", z.object({})).flatMap(({ captured }) => captured);
  const mounts = find("PersistentVolume", "hpcc-([a-z]+)(?:-(\\d+))?-volume", volume).map(
    ({ captured: [plane = "", number = "1"], spec }) => ({
      plane,
      index: Number(number) - 1,
      account: spec.csi.volumeAttributes.storageAccount,
    }),
  );
  const accountsOf = (
    component: string,
    label: string,
  ): (OwnAccount & z.output<typeof account> & { captured: string[] })[] =>
    find("ResourceGroup", `${component}-group`, group).flatMap((home) =>
      find("StorageAccount", `${component}-${label}`, account)
        .map((found) => ({ ...found, resourceGroup: home.name, place: placeOf(home) }))
        .sort((a, b) => a.name.localeCompare(b.name)),
    );
  const [backups] = accountsOf("repository", "account");
  const annotations = z.object({ [GROUPS_ANNOTATION]: z.string() });
  const [proxy] = find("Deployment", "hpcc-proxy", z.object({ metadata: z.object({ annotations }) }));
  const members = proxy?.metadata.annotations[GROUPS_ANNOTATION].split(",") ?? [];
  const grant = "(?:vnet|storage|zones|aks)-(admin|user|viewer|copier|owner)-([0-9a-fA-F-]{36})";

  return {
    accounts: [
      ...accountsOf("storage", "(dali|services|data)(?:-\\d+)?").map(({ kind, captured: [role], ...own }) => ({
        ...own,
        premium: role === "dali" ? kind === "FileStorage" : undefined,
        stripes: role === "data" ? Number(/d\d+of(\d+)\w{6}$/.exec(own.name)?.[1]) : undefined,
      })),
      ...accountsOf("zones", "(.+)-account").map(({ captured: [zone], ...own }) => ({ ...own, zone })),
    ],
    backupAccount: backups && { ...backups, replication: backups.sku?.name.replace(/.*_/, "") ?? "" },
    mountedZones: find("PersistentVolume", "hpcc-mount-(.+)-\\w{6}-volume", volume).map(
      ({ captured: [zone = ""], spec }) => {
        const { storageAccount, shareName, containerName } = spec.csi.volumeAttributes;
        return { zone, account: storageAccount, store: shareName ?? containerName };
      },
    ),
    locked: find("ManagementLockByScope", "(?:storage|zones)-[\\w-]+-lock", z.object({})).length > 0,
    attached: [...new Set([...(storage?.accountNames ?? []), ...mounts.map((mount) => mount.account)])].filter((name) =>
      admitted.includes(name),
    ),
    mounts,
    network:
      networkGroup && vnet && cidr !== undefined
        ? { ...placeOf(networkGroup), cidr, resourceGroup: networkGroup.name, name: vnet.name }
        : undefined,
    cluster: aks && {
      name: aks.name,
      home: clusterGroup && { ...placeOf(clusterGroup), resourceGroup: clusterGroup.name },
      subnetId: aks.agentPoolProfiles?.[0]?.vnetSubnetID,
      nodeResourceGroup: aks.nodeResourceGroup,
    },
    hpccVersion:
      release?.version === undefined
        ? storage && record?.deployment.data_hpcc_version
        : hpccVersionIn(release.values, release.version).version,
    grants: [
      ...find("RoleAssignment", grant, z.object({})).map(({ captured: [role, objectId = ""] }) => ({
        role: role as Role,
        objectId: objectId.toLowerCase(),
      })),
      ...members.map((objectId) => ({ role: "member" as const, objectId })),
    ],
    lastDeployer: { objectId: gate?.environment.DEPLOYER.toLowerCase(), address: stack?.deployer.address },
    allowed: {
      api: (aks?.apiServerAccessProfile?.authorizedIPRanges ?? []).filter(
        (range) => range.replace(/\/32$/, "") !== nat?.ipAddress,
      ),
      hpcc: allowListIn(release?.values) ?? [],
      zones: find("StorageAccount", "zones-.+-account", firewall).flatMap(({ networkRuleSet }) =>
        networkRuleSet.ipRules.map(({ iPAddressOrRange }) => iPAddressOrRange),
      ),
    },
    dnsRecords: find("RecordSet", "hpcc-\\w+-record", z.object({ name: z.string(), fqdn: z.string().optional() })),
  };
}

/** A group is named `<prefix>-<purpose>-<suffix>`. */
function placeOf({ name, location }: z.output<typeof group>): Place {
  return { prefix: name.split("-").slice(0, -2).join("-"), region: location };
}
