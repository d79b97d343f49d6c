import { openServices } from "../reading/hpcc-release";
import { ALLOW_LIST_OPTIONS, type AllowListLimit } from "../reading/ranges";
import { howToWaive, resourcePolicy } from "../reading/rule";

const name = "hpcc-not-open";

export const hpccNotOpen = resourcePolicy<AllowListLimit>({
  name,
  description: "No HPCC service is open to the world.",
  options: ALLOW_LIST_OPTIONS,
  check: (release, limit) =>
    openServices(release, limit).map(
      (service) =>
        `HPCC opens ${service.name} to the world: ${service.why}. List narrow ranges in hpcc_user_ip_cidr_list; ` +
        `in helm_values, give the service the visibility "users" and no ranges of its own. ${howToWaive(name, release)}`,
    ),
});
