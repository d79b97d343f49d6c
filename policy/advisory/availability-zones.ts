import { listAt } from "../../components/chart/reading";
import { readPools } from "../reading/pools";
import { resourcePolicy } from "../reading/rule";

export const availabilityZones = resourcePolicy({
  name: "availability-zones",
  description: "Each node pool spreads over availability zones.",
  check: (resource) =>
    readPools(resource).map(
      ({ name, props }) =>
        listAt(props.availabilityZones).length < 2 &&
        `Pool ${name} is in fewer than two availability zones. Set availability_zones to 1,2,3.`,
    ),
});
