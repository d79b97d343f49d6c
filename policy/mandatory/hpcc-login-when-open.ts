import { openServices } from "../reading/hpcc-release";
import { ALLOW_LIST_OPTIONS, type AllowListLimit } from "../reading/ranges";
import { resourcePolicy } from "../reading/rule";

export const hpccLoginWhenOpen = resourcePolicy<AllowListLimit>({
  name: "hpcc-login-when-open",
  description: "An HPCC service that is open to the world asks for a login.",
  options: ALLOW_LIST_OPTIONS,
  // Whoever reaches such a service can run code on the cluster, or read its data.
  waivable: false,
  check: (release, limit) =>
    openServices(release, limit).map(
      ({ name, why, hasLogin }) =>
        !hasLogin &&
        `Anyone could use ${name} with no login: ${why}. Remove authn_disabled, or narrow hpcc_user_ip_cidr_list. ` +
          "In helm_values, give an ESP an auth, or an ESP or a Roxie service its remoteClients. Keep Dali, Sasha and " +
          "dafilesrv inside the cluster: they have no login.",
    ),
});
