// Whether Pulumi will be able to reach the cluster's API from here.
import { apiAllowList } from "../../../components/features/access/settings";
import { deployerAddress } from "../../../components/machine/address";
import { contains } from "../../../components/util/cidr";
import { isBusy, lockOut } from "../../clients/azure/cluster";
import { messageOf } from "../../shared/failure";
import type { Facts } from "./facts";
import { failed, type Finding, ok, orOk, Skip, warning } from "./finding";

export async function checkPower(facts: Facts): Promise<readonly Finding[]> {
  const cluster = await facts.clusterInAzure();
  if (cluster === undefined)
    throw new Skip("The stack has no output `deployment` that names a cluster. `pulumi up` writes it.");
  const { name, power, provisioning } = cluster;
  if (isBusy(cluster)) return [failed(`${name} is busy (${provisioning}). Wait until Azure has finished.`)];
  if (power !== "Running") {
    return [failed(`${name} is ${power}. Run \`hpcc-aks start\` before \`pulumi up\` or \`refresh\`.`)];
  }
  return [
    provisioning === "Succeeded"
      ? ok(`${name} is running.`)
      : warning(`${name} is running, but its last operation ended as ${provisioning}.`),
  ];
}

const PRIVATE = "The API is private, and has no allow-list. Deploy from a network that reaches it.";

/** Whether the live cluster admits this machine, where no setting can be read. */
async function checkLiveAddress(facts: Facts): Promise<readonly Finding[]> {
  const cluster = await facts.cluster();
  if (cluster === undefined) throw new Skip("It needs the settings, or a cluster that can be read.");
  if (cluster.details.apiServerAccessProfile?.enablePrivateCluster === true) throw new Skip(PRIVATE);
  const address = await deployerAddress().catch((error: unknown) => Promise.reject(new Skip(messageOf(error))));
  const lockedOut = lockOut(cluster, address);
  return [lockedOut === undefined ? ok(`This machine's address, ${address}, is allowed.`) : failed(lockedOut)];
}

export async function checkAddress(facts: Facts): Promise<readonly Finding[]> {
  if (!(await facts.wanted("components")).includes("aks")) throw new Skip("components leaves out aks.");
  const api = await facts
    .fromSettings((s) => ({ isPrivate: s.cluster_private_cluster, detects: s.detect_admin_ip, list: apiAllowList(s) }))
    .catch(() => undefined);
  if (api === undefined) return checkLiveAddress(facts);
  if (api.isPrivate) throw new Skip(PRIVATE);
  let address: string;
  try {
    address = await deployerAddress();
  } catch (error) {
    // Only with detect_admin_ip does a deployment need the look-up too.
    return [(api.detects ? failed : warning)(messageOf(error))];
  }
  const cluster = await facts.cluster();
  const lockedOutNow = cluster && lockOut(cluster, address);
  const willBeListed = api.detects || api.list.some((range) => contains(range, address));
  const unlisted = `With detect_admin_ip off, \`pulumi up\` would shut out this machine's address, ${address}. Add it to aks_admin_ip_cidr_map.`;
  const problems = [lockedOutNow, willBeListed ? undefined : unlisted].filter((problem) => problem !== undefined);
  return orOk(problems.map(failed), `This machine's address, ${address}, ${cluster ? "is" : "will be"} allowed.`);
}
