import { openServices } from "../reading/hpcc-release";
import { BREADTH_OPTIONS, type Breadth } from "../reading/ranges";
import { howToWaive, resourcePolicy } from "../rule";

const name = "hpcc-not-open";

export const hpccNotOpen = resourcePolicy<Breadth>({
  name,
  description: "No HPCC service is open to the world.",
  options: BREADTH_OPTIONS,
  check: (release, breadth) =>
    openServices(release, breadth).map(
      (service) =>
        `HPCC opens ${service.name} to the world: ${service.why}. List narrow ranges in hpcc_user_ip_cidr_list; ` +
        `in helm_values, give the service the visibility "users" and no ranges of its own. ${howToWaive(name, release)}`,
    ),
});
