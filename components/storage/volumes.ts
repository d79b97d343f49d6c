// The PersistentVolumes and claims through which pods mount the planes.
import { PersistentVolume, PersistentVolumeClaim } from "@pulumi/kubernetes/core/v1";
import type { input } from "@pulumi/kubernetes/types";
import * as pulumi from "@pulumi/pulumi";
import { DEFAULT_PLANE_GB, type Device, devices, isStandard } from "../chart/planes";
import type { ClusterAccess, Volume } from "../shared/contracts";
import { createSecret, type NamespaceContext } from "../shared/in-cluster";
import { dependingOn } from "../shared/inputs";
import { shortHash } from "../util/digest";

export interface ClaimArgs {
  /** `AksCluster.access`, or the same for a cluster of your own. */
  readonly cluster: ClusterAccess;
  /** Where HPCC's planes lie. */
  readonly storage:
    | {
        /** `ExternalStorage.volumes`, then those of any further planes. */
        readonly volumes: readonly Volume[];
      }
    | {
        /** A ReadWriteMany storage class. Its volumes are deleted with the release. */
        readonly storageClass: pulumi.Input<string>;
      };
  /**
   * The size of each data volume, in GiB.
   * @default 100
   */
  readonly dataGb?: pulumi.Input<number>;
  /**
   * The size of the landing zone's volume, in GiB.
   * @default 100
   */
  readonly landingZoneGb?: pulumi.Input<number>;
}

export interface ClaimContext extends NamespaceContext {
  readonly args: ClaimArgs;
  /** Set where the release has volumes for the same stores. */
  readonly second?: boolean;
}

const SHARED = ["ReadWriteMany"];
/** A claim that is made again cannot bind until `rebindClaims` has run. Helm waits for the pods, and so for the claims. */
const UNAWAITED = { annotations: { "pulumi.com/skipAwait": "true" } };

/**
 * Block by block, in 256 MiB of the node's memory. By default blobfuse copies each whole file to the node's disk.
 * A spray opens a reader for each of Thor's workers. Reading ahead, each would keep 11 blocks, and the rest would fail.
 */
const FUSE = [
  "-o allow_other",
  "--block-cache",
  "--block-cache-block-size=4",
  "--block-cache-pool-size=256",
  "--block-cache-prefetch=0",
];

/** HPCC's user owns every file. */
const SMB_OWNER = ["uid=10000", "gid=10001", "dir_mode=0700", "file_mode=0600"];

/** The drivers add the NFS version themselves, and blob NFS needs nothing more. */
const MOUNT_OPTIONS: Readonly<Record<Volume["protocol"], readonly string[]>> = {
  "blob-nfs": [],
  "blob-fuse": FUSE,
  "lake-fuse": [...FUSE, "--use-adls=true"],
  "file-nfs": ["nconnect=4", "noresvport", "actimeo=30"],
  "file-smb": [...SMB_OWNER, "mfsymlinks", "cache=strict", "nosharesock", "nobrl"],
};

export interface Claims {
  readonly devices: readonly Device[];
  readonly byName: Readonly<Record<string, PersistentVolumeClaim>>;
  /** The namespace, as an Output that depends on every claim. A release that uses it is removed before any claim is replaced. */
  readonly namespace: pulumi.Output<string>;
  /** The names of the claims to rebind, with spaces between them. A storage class's volumes are not retained. */
  readonly retained: string;
  readonly uids?: readonly pulumi.Output<string>[];
  /** A `claim=digest` for each storage key, with spaces between them. */
  readonly keyDigests: pulumi.Input<string>;
}

export function createClaims(context: ClaimContext): Claims {
  const { name, args, namespace, kubernetes } = context;
  const { storage } = args;
  const isRetained = "volumes" in storage;
  const byName: Record<string, PersistentVolumeClaim> = {};
  const createClaim = (device: Device, source: input.core.v1.PersistentVolumeClaimSpec): Device => {
    const metadata = { name: device.claim, namespace, ...(isRetained && UNAWAITED) };
    const spec = { ...source, accessModes: SHARED, resources: { requests: { storage: size(device, args) } } };
    // Kubernetes refuses to resize a claim on a static volume. The volume takes the new size.
    const opts = { ...kubernetes, deleteBeforeReplace: true, ignoreChanges: isRetained ? ["spec.resources"] : [] };
    byName[device.claim] = new PersistentVolumeClaim(`${name}-${deviceLabel(device)}-claim`, { metadata, spec }, opts);
    return device;
  };
  const claimed = isRetained
    ? storage.volumes.map((volume) =>
        createClaim(volume.device, { storageClassName: "", volumeName: createVolume(context, volume).metadata.name }),
      )
    : devices(1).map((device) => createClaim(device, { storageClassName: storage.storageClass }));
  const claims = Object.values(byName).map(({ metadata }) => metadata);
  const keys = (isRetained ? storage.volumes : []).flatMap(({ device, accountKey }) =>
    accountKey === undefined ? [] : pulumi.output(accountKey).apply((key) => `${device.claim}=${shortHash(key, 12)}`),
  );
  return {
    byName,
    devices: claimed,
    namespace: dependingOn(
      claims.map((claim) => claim.namespace),
      context.namespaceName,
    ),
    retained: isRetained ? Object.keys(byName).join(" ") : "",
    uids: isRetained ? claims.map(({ uid }) => uid) : undefined,
    keyDigests: isRetained ? pulumi.secret(keys).apply((pairs) => pairs.join(" ")) : "",
  };
}

function size({ plane }: Device, { dataGb, landingZoneGb }: ClaimArgs): pulumi.Output<string> {
  const given = plane.category === "data" ? dataGb : plane.name === "mydropzone" ? landingZoneGb : undefined;
  return pulumi.interpolate`${given ?? DEFAULT_PLANE_GB}Gi`;
}

function createVolume(context: ClaimContext, volume: Volume): PersistentVolume {
  const { name, args, namespaceName, kubernetes } = context;
  const { device, protocol, resourceGroupName, accountName } = volume;
  const blob = !protocol.startsWith("file");
  const fuse = protocol.endsWith("fuse");
  // Read-only is a mount option, because the chart cannot ask for it, and the kubelet ignores a volume's own readOnly.
  const mountOptions = [...MOUNT_OPTIONS[protocol], ...(volume.readOnly === true ? [fuse ? "-o ro" : "ro"] : [])];
  // restic reads each file's extended attributes, and has failed on Azure Files over SMB: velero-io/velero#887.
  if (context.second === true && protocol === "file-smb") mountOptions.push("nouser_xattr");
  const volumeAttributes = {
    resourceGroup: resourceGroupName,
    storageAccount: accountName,
    [blob ? "containerName" : "shareName"]: volume.name,
    ...(fuse && { protocol: "fuse2" }),
    // A recursive change of owner takes days on a large plane. A new container's root is opened to HPCC's user instead.
    ...(protocol.endsWith("nfs") && {
      protocol: "nfs",
      fsGroupChangePolicy: "None",
      // The drivers' default is 0777 too. That would change another owner's share, or fail where it is read-only.
      ...(volume.ours ? { mountPermissions: "0777" } : !isStandard(device.plane) && { mountPermissions: "0" }),
    }),
  };
  // Volumes with one handle share one mount, and a further plane's store may be mounted twice while it changes.
  const volumeHandle =
    !isStandard(device.plane) || context.second === true
      ? pulumi.interpolate`${accountName}_${namespaceName}-${device.claim}`
      : pulumi.interpolate`${resourceGroupName}#${accountName}#${volume.name}`;
  const nodeStageSecretRef = createKeySecret(context, volume);
  const spec = {
    capacity: { storage: size(device, args) },
    accessModes: SHARED,
    storageClassName: "",
    persistentVolumeReclaimPolicy: "Retain",
    // The volume is reserved for its one claim, which then binds whatever their sizes.
    claimRef: { namespace: namespaceName, name: device.claim },
    mountOptions: mountOptions.length > 0 ? mountOptions : undefined,
    csi: { driver: `${blob ? "blob" : "file"}.csi.azure.com`, volumeHandle, volumeAttributes, nodeStageSecretRef },
  };
  const metadata = { name: `${namespaceName}-${device.claim}` };
  const opts = { ...kubernetes, deleteBeforeReplace: true };
  return new PersistentVolume(`${name}-${deviceLabel(device)}-volume`, { metadata, spec }, opts);
}

function createKeySecret(context: ClaimContext, volume: Volume): input.core.v1.SecretReference | undefined {
  const { device, accountName, accountKey, ours } = volume;
  if (accountKey === undefined) return undefined;
  // The key opens its whole account, and ECL can start a Job that mounts any Secret in HPCC's namespace.
  const place = !isStandard(device.plane) &&
    !ours && { metadata: { name: `${context.namespaceName}-${device.claim}-key`, namespace: "kube-system" } };
  const stringData = { azurestorageaccountname: accountName, azurestorageaccountkey: pulumi.secret(accountKey) };
  const { metadata } = createSecret(context, `${deviceLabel(device)}-key`, `${device.claim}-key`, {
    ...place,
    stringData,
  });
  return { name: metadata.name, namespace: metadata.namespace };
}

function deviceLabel({ plane, index, claim }: Device): string {
  return plane.account === "data" ? `${plane.name}-${index + 1}` : claim.replace(/^hpcc-/, "");
}
