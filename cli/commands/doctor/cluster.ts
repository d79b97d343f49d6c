// Whether Pulumi will be able to reach the cluster's API from here.
import { apiAllowList } from "../../../components/features/access/settings";
import { deployerAddress } from "../../../components/machine/address";
import { orPassed } from "../../../components/preflight/reader";
import { contains } from "../../../components/util/cidr";
import { messageOf, textsAmong } from "../../../components/util/values";
import { isBusy, lockOut } from "../../clients/azure/cluster";
import { type Check, failed, ok, skip, warning } from "./facts";

export const checkPower: Check = async (facts) => {
  const cluster =
    (await facts.clusterInAzure()) ??
    skip("The stack has no output `deployment` that names a cluster. `pulumi up` writes it.");
  const { name, power, provisioning } = cluster;
  if (isBusy(cluster)) return [failed(`${name} is busy (${provisioning}). Wait until Azure has finished.`)];
  if (power !== "Running")
    return [failed(`${name} is ${power}. Run \`hpcc-aks start\` before \`pulumi up\` or \`refresh\`.`)];
  if (provisioning === "Succeeded") return [ok(`${name} is running.`)];
  return [warning(`${name} is running, but its last operation ended as ${provisioning}.`)];
};

export const checkAddress: Check = async (facts) => {
  await facts.requireCluster();
  const cluster = await facts.cluster();
  // Where the settings cannot be read, only the live cluster's allow-list is checked.
  const api = await facts
    .fromSettings((s) => ({ isPrivate: s.cluster_private_cluster, detects: s.detect_admin_ip, list: apiAllowList(s) }))
    .catch(() => (cluster ? undefined : skip("It needs the settings, or a cluster that can be read.")));
  if ((api?.isPrivate ?? cluster?.details.apiServerAccessProfile?.enablePrivateCluster) === true)
    skip("The API is private, and has no allow-list. Deploy from a network that reaches it.");
  let address: string;
  try {
    address = await deployerAddress();
  } catch (error) {
    // A deployment needs the lookup only with detect_admin_ip.
    return api ? [(api.detects ? failed : warning)(messageOf(error))] : skip(messageOf(error));
  }
  const problems = textsAmong(
    cluster && lockOut(cluster, address),
    api?.detects === false &&
      !api.list.some((range) => contains(range, address)) &&
      `With detect_admin_ip off, \`pulumi up\` would shut out this machine's address, ${address}. Add it to aks_admin_ip_cidr_map.`,
  );
  return orPassed(problems.map(failed), `This machine's address, ${address}, ${cluster ? "is" : "will be"} allowed.`);
};
