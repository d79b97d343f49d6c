import { PersistentVolume, PersistentVolumeClaim, Secret } from "@pulumi/kubernetes/core/v1";
import type { input } from "@pulumi/kubernetes/types";
import * as pulumi from "@pulumi/pulumi";
import { DEFAULT_PLANE_GB, type Device, devices, isStandard } from "../chart/planes";
import type { Volume } from "../shared/contracts";
import { shortHash } from "../util/digest";
import type { ClaimContext } from "./claim-args";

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

/** The drivers add the NFS version themselves, and blob NFS needs nothing more. */
const MOUNT_OPTIONS: Readonly<Record<Volume["protocol"], readonly string[]>> = {
  "blob-nfs": [],
  "blob-fuse": FUSE,
  "lake-fuse": [...FUSE, "--use-adls=true"],
  "file-nfs": ["nconnect=4", "noresvport", "actimeo=30"],
  "file-smb": [
    "uid=10000",
    "gid=10001",
    "dir_mode=0700",
    "file_mode=0600",
    "mfsymlinks",
    "cache=strict",
    "nosharesock",
    "nobrl",
  ],
};

export interface Claims {
  readonly devices: readonly Device[];
  readonly byName: Readonly<Record<string, PersistentVolumeClaim>>;
  /** The namespace, as an Output that depends on every claim. A release that uses it is removed before any claim is replaced. */
  readonly namespace: pulumi.Output<string>;
  /** For the Command that rebinds and remounts them. Absent with a storage class, whose volumes are not retained. */
  readonly retained?: {
    /** The claims' names, with spaces between them. */
    readonly names: string;
    readonly uids: readonly pulumi.Output<string>[];
    /** A `claim=digest` for each storage key, with spaces between them. */
    readonly keyDigests: pulumi.Output<string>;
  };
}

export function createClaims(context: ClaimContext): Claims {
  const { name, args, namespace, kubernetes } = context;
  const { storage } = args;
  const sources: { device: Device; spec: input.core.v1.PersistentVolumeClaimSpec }[] =
    "volumes" in storage
      ? storage.volumes.map((volume) => ({
          device: volume.device,
          spec: { storageClassName: "", volumeName: createVolume(context, volume).metadata.name },
        }))
      : devices(1).map((device) => ({ device, spec: { storageClassName: storage.storageClass } }));
  const named = sources.map(
    ({ device, spec }) =>
      [
        device.claim,
        new PersistentVolumeClaim(
          `${name}-${deviceLabel(device)}-claim`,
          {
            metadata: { name: device.claim, namespace, ...("volumes" in storage && UNAWAITED) },
            spec: { ...spec, accessModes: SHARED, resources: { requests: { storage: size(device, args) } } },
          },
          // Kubernetes refuses to resize a claim on a static volume. The volume takes the new size.
          { ...kubernetes, deleteBeforeReplace: true, ignoreChanges: "volumes" in storage ? ["spec.resources"] : [] },
        ),
      ] as const,
  );
  const claims = named.map(([, claim]) => claim);
  return {
    byName: Object.fromEntries(named),
    devices: sources.map(({ device }) => device),
    namespace: pulumi.all(claims.map(({ metadata }) => metadata.namespace)).apply(() => context.namespaceName),
    retained: "volumes" in storage ? describeRetained(storage.volumes, claims) : undefined,
  };
}

function describeRetained(volumes: readonly Volume[], claims: readonly PersistentVolumeClaim[]): Claims["retained"] {
  const keys = volumes.flatMap(({ device, accountKey }) =>
    accountKey === undefined ? [] : pulumi.output(accountKey).apply((key) => `${device.claim}=${shortHash(key, 12)}`),
  );
  return {
    names: volumes.map(({ device }) => device.claim).join(" "),
    uids: claims.map(({ metadata }) => metadata.uid),
    keyDigests: pulumi.secret(keys).apply((pairs) => pairs.join(" ")),
  };
}

function size({ plane }: Device, { dataGb, landingZoneGb }: ClaimContext["args"]): pulumi.Output<string> {
  return pulumi.interpolate`${(plane.category === "data" ? dataGb : plane.name === "mydropzone" ? landingZoneGb : undefined) ?? DEFAULT_PLANE_GB}Gi`;
}

function createVolume(context: ClaimContext, volume: Volume): PersistentVolume {
  const { name, args, namespaceName, kubernetes } = context;
  const { device, protocol, resourceGroupName, accountName } = volume;
  const [blob, fuse] = [!protocol.startsWith("file"), protocol.endsWith("fuse")];
  // As a mount option, because the chart cannot ask for it, and the kubelet ignores a volume's own readOnly.
  const mountOptions = [...MOUNT_OPTIONS[protocol], ...(volume.readOnly === true ? [fuse ? "-o ro" : "ro"] : [])];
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
  return new PersistentVolume(
    `${name}-${deviceLabel(device)}-volume`,
    {
      metadata: { name: `${namespaceName}-${device.claim}` },
      spec: {
        capacity: { storage: size(device, args) },
        accessModes: SHARED,
        storageClassName: "",
        persistentVolumeReclaimPolicy: "Retain",
        // Kept for its one claim, which then binds whatever their sizes.
        claimRef: { namespace: namespaceName, name: device.claim },
        mountOptions: mountOptions.length > 0 ? mountOptions : undefined,
        csi: {
          driver: `${blob ? "blob" : "file"}.csi.azure.com`,
          // Volumes with one handle share one mount, and a further plane's store may be mounted twice while it changes.
          volumeHandle:
            !isStandard(device.plane) || context.second === true
              ? pulumi.interpolate`${accountName}_${namespaceName}-${device.claim}`
              : pulumi.interpolate`${resourceGroupName}#${accountName}#${volume.name}`,
          volumeAttributes,
          nodeStageSecretRef:
            volume.accountKey === undefined ? undefined : createKeySecret(context, volume, volume.accountKey),
        },
      },
    },
    { ...kubernetes, deleteBeforeReplace: true },
  );
}

function createKeySecret(
  { name, namespace, namespaceName, kubernetes }: ClaimContext,
  { device, accountName, ours }: Volume,
  key: pulumi.Input<string>,
): input.core.v1.SecretReference {
  // The key opens its whole account, and ECL can start a Job that mounts any Secret in HPCC's namespace.
  const place =
    !isStandard(device.plane) && !ours
      ? { name: `${namespaceName}-${device.claim}-key`, namespace: "kube-system" }
      : { name: `${device.claim}-key`, namespace };
  const { metadata } = new Secret(
    `${name}-${deviceLabel(device)}-key`,
    {
      metadata: place,
      stringData: { azurestorageaccountname: accountName, azurestorageaccountkey: pulumi.secret(key) },
    },
    kubernetes,
  );
  return { name: metadata.name, namespace: metadata.namespace };
}

function deviceLabel({ plane, index, claim }: Device): string {
  return plane.account === "data" ? `${plane.name}-${index + 1}` : claim.replace(/^hpcc-/, "");
}
