// HPCC must find its data where it left it, and each claim that a pod mounts must come to exist.
import { countOr, entries, type Entry, listAt, sashaServices, text, type Values } from "../../chart/reading";
import { asWarnings, errorIf, type Fault } from "../../util/diagnostics";
import { isMap } from "../../util/values";

const planesOf = (root: Entry): Entry[] => entries(root, "storage", "planes");

/** The keys that decide where a plane's files lie, and which pods see them. */
function locationOf(plane: Values): Values {
  const { category, pvc, prefix, subPath, hosts, hostGroup, components, storageClass } = plane;
  const numDevices = countOr(plane.numDevices, 1);
  const numMounts = countOr(plane.numMounts, numDevices) === numDevices ? undefined : plane.numMounts;
  const folder = subPath === "" ? undefined : subPath;
  return { category, pvc, prefix, numDevices, numMounts, subPath: folder, hosts, hostGroup, components, storageClass };
}

interface Mount {
  readonly path: string;
  readonly prefix: string;
  readonly claims: readonly string[];
}

/** Enough of a plane's numbered claims to pass any count of ours. */
const MOST_CLAIMS = 1000;
const chartClaim = (plane: string): string => `hpcc-${plane}-pvc`;

function mountsOf({ name, path, values }: Entry): Mount[] {
  const mount = (key: string, stem: string, { prefix, numMounts }: Values): Mount => {
    const length = Math.min(MOST_CLAIMS, countOr(numMounts, countOr(values.numDevices, 1)));
    const claims = length === 1 ? [stem] : Array.from({ length }, (_, index) => `${stem}-${index + 1}`);
    return { path: `${path}.${key}`, prefix: text(prefix), claims };
  };
  const aliases = listAt(values, "aliases").filter(isMap);
  return [
    ...("pvc" in values ? [mount("pvc", text(values.pvc), values)] : []),
    ...(!("pvc" in values) && "storageClass" in values ? [mount("storageClass", chartClaim(name), values)] : []),
    ...aliases.filter(({ pvc }) => text(pvc) !== "").map((alias) => mount("aliases", text(alias.pvc), alias)),
  ];
}

/** The keys of one of our planes that helm_values changes, so that HPCC would look for its files elsewhere. */
function movedPlaneFaults(ours: Entry, { values }: Entry): Fault[] {
  const wanted = locationOf(ours.values);
  return Object.entries(locationOf(values)).flatMap(([key, value]) => {
    const message =
      key === "storageClass"
        ? "This plane is on the stack's own storage, and the chart would make an empty claim for it. Remove this key."
        : `HPCC would no longer find this plane's files in the stack's storage. Remove this key${wanted[key] === undefined ? "" : `, or set it to ${text(wanted[key])}`}.`;
    return errorIf(value !== wanted[key], `${ours.path}.${key}`, message, values[key]);
  });
}

function planeIsKept(ours: Entry, planes: readonly Entry[]): Fault[] {
  const kept = planes.filter(({ name }) => name === ours.name);
  const [first] = kept;
  if (first === undefined) return [];
  const before = planes.slice(0, planes.indexOf(first));
  const { category, prefix, pvc } = ours.values;
  // The chart takes the first plane of a category, and mounts only the first claim at a prefix.
  const displaced = `As the first plane of the category ${text(category)}, it would take the place of the stack's plane ${ours.name}. List it after that one.`;
  const covered = `It would be mounted over the stack's plane ${ours.name}. Choose another prefix.`;
  const covers = (plane: Entry): boolean => {
    const other = text(plane.values.prefix).replace(/\/+$/, "");
    const mounted = ["pvc", "storageClass", "hostPath"].some((key) => key in plane.values) && plane.values.pvc !== pvc;
    const onDevice = countOr(ours.values.numDevices, 1) > 1 && other.replace(/\/d\d+$/, "/") === `${text(prefix)}/`;
    return mounted && (onDevice || (other === prefix && before.includes(plane)));
  };
  return [
    ...kept.flatMap((plane) => movedPlaneFaults(ours, plane)),
    ...before.flatMap(({ path, values }) =>
      errorIf(values.category === category && category !== "lz", path, displaced),
    ),
    ...planes.flatMap((plane) => errorIf(covers(plane), `${plane.path}.prefix`, covered)),
  ];
}

function planesAreKept(ours: Entry, merged: Entry): Fault[] {
  const planes = planesOf(merged);
  const lost = planesOf(ours).flatMap(({ name }) => (planes.some((plane) => plane.name === name) ? [] : [name]));
  const message = `This would unmount the stack's storage: it leaves out or disables ${lost.join(", ")}. A list says which planes exist, so name each, as in {name: ${lost[0] ?? ""}}; or give a map from your own planes' names to their values.`;
  const changed = planesOf(ours).flatMap((plane) => planeIsKept(plane, planes));
  return [...errorIf(lost.length > 0, "helm_values.storage.planes", message), ...changed];
}

function daliIsKept(ours: Entry, merged: Entry): Fault[] {
  const dalis = entries(merged, "dali");
  const name = entries(ours, "dali")[0]?.name ?? "";
  const store = planesOf(ours).find(({ values }) => values.category === "dali")?.name;
  const notOurs = `The stack's store belongs to one Dali, ${name}, which this would remove, rename or double. Edit it as dali.${name}, and add no other.`;
  const empty = "Dali would start on an empty store, and know none of the stack's files or workunits. Remove this key.";
  return [
    ...errorIf(dalis.length !== 1 || dalis[0]?.name !== name, "helm_values.dali", notOurs),
    ...dalis.flatMap(({ path, values }) => [
      ...errorIf("daliPlane" in values && values.daliPlane !== store, `${path}.daliPlane`, empty, values.daliPlane),
      ...errorIf(values.dataPath !== undefined, `${path}.dataPath`, empty, values.dataPath),
    ]),
  ];
}

/** AKS's built-in storage classes, and those of `enable_disk_storage_classes`. No name means the default, a disk. */
const DISK_CLASS = /^(|default|managed(-csi)?(-premium)?|azure-disk-.+)$/;
const SHARED_CLASS = /^(azurefile(-csi)?(-premium)?|azureblob-(nfs|fuse)-premium)$/;

function volumeCanBeMade({ path, values }: Entry): Fault[] {
  if (!("storageClass" in values)) {
    const message = "Pods start only on nodes that have this folder, and nothing here makes it. Use a storageClass.";
    return asWarnings(errorIf("hostPath" in values && !("pvc" in values), `${path}.hostPath`, message));
  }
  const name = text(values.storageClass);
  const key = `${path}.storageClass`;
  const isDisk =
    "This class makes Azure disks, which several nodes cannot share, so the claim would never be bound. Use azurefile-csi.";
  const isUnknown =
    "AKS has no such storage class, and pods wait until the claim is bound. Make the class yourself, or use azurefile-csi.";
  if (DISK_CLASS.test(name))
    return errorIf((values.storageMode ?? "ReadWriteMany") === "ReadWriteMany", key, isDisk, name);
  return asWarnings(errorIf(!SHARED_CLASS.test(name), key, isUnknown, name));
}

function claimsExist(ours: Entry, merged: Entry): Fault[] {
  const [own, planes] = [planesOf(ours), planesOf(merged)];
  const added = planes.filter(({ name }) => !own.some((plane) => plane.name === name));
  const made = new Set([
    ...own.flatMap((plane) => mountsOf(plane).flatMap(({ claims }) => claims)),
    ...added.filter(({ values }) => "storageClass" in values).map(({ name }) => chartClaim(name)),
  ]);
  // A plane of ours on another claim is reported as moved.
  const mounts = planes.flatMap((plane) =>
    mountsOf(plane).filter(({ path }) => added.includes(plane) || path.endsWith(".aliases")),
  );
  const message =
    "Nothing makes this claim, so the pods that mount it would never start. On a stack that does not keep its data, the chart makes one for a plane of one device that has storageClass: azurefile-csi and a storageSize, and no pvc. For a claim that you make yourself, set helm_values_unchecked.";
  const unmade = mounts.flatMap(({ path, claims }) => {
    const missing = claims.find((claim) => !made.has(claim));
    return errorIf(missing !== undefined, path, message, missing);
  });
  return [...unmade, ...added.flatMap(volumeCanBeMade)];
}

function namedPlanesExist(_: Entry, merged: Entry): Fault[] {
  const names = planesOf(merged).map(({ name }) => name);
  const users = [
    ...["thor", "roxie", "eclagent", "eclccserver"].flatMap((section) => entries(merged, section)),
    ...sashaServices(merged, "sasha"),
  ];
  const message = "There is no such plane. Add it to storage.planes, or remove this key.";
  return users.flatMap(({ path, values }) =>
    ["plane", "dataPlane", "spillPlane", "dllPlane", "gitPlane", "indexBuildPlane"].flatMap((key) =>
      errorIf(!["", ...names].includes(text(values[key])), `${path}.${key}`, message, values[key]),
    ),
  );
}

export function storageFaults(ours: Entry, merged: Entry): Fault[] {
  return [planesAreKept, daliIsKept, claimsExist, namedPlanesExist].flatMap((check) => check(ours, merged));
}
