import { expect } from "chai";
import { existingSubnetFaults } from "../../components/vnet/azure-checks";
import { THEIR_SUBNET } from "../settings";
import { planOf, type Typed } from "./support";

const SUBNET = {
  cidr: "10.50.0.0/27",
  networkRanges: ["10.50.0.0/16"],
  region: "eastus",
  hasStorageEndpoint: true,
  isDelegated: false,
  routeTableId: "routes",
  natGatewayId: "gateway",
};
const PRIVATE = {
  cluster_subnet_id: THEIR_SUBNET,
  cluster_private_cluster: true,
  hpcc_user_ip_cidr_list: "10.0.0.0/8",
};

/** Each is the setting blamed, its message, more settings, and what is wrong with the subnet. */
const CASES: [string, RegExp, Typed, Typed][] = [
  ["cluster_subnet_id", /is in westus3/, {}, { region: "westus3" }],
  ["cluster_subnet_id", /no Microsoft.Storage service endpoint/, {}, { hasStorageEndpoint: false }],
  ["cluster_subnet_id", /delegated/, {}, { isDelegated: true }],
  ["cluster_subnet_id", /needs a route table/, { cluster_outbound_type: "firewall" }, { routeTableId: undefined }],
  ["cluster_subnet_id", /needs a NAT gateway/, { cluster_outbound_type: "nat" }, { natGatewayId: undefined }],
  ["cluster_subnet_id", /holds 8 nodes.*takes 11/, {}, { cidr: "10.50.0.0/28" }],
  ["pod_cidr", /overlaps 10.0.0.0\/8/, {}, { networkRanges: ["10.0.0.0/8"] }],
  ["service_cidr", /overlaps 172.20.4.0\/24/, {}, { networkRanges: ["10.50.0.0/16", "172.20.4.0/24"] }],
  ["hpcc_internal_ip", /node subnet 10.50.1.0\/27/, { hpcc_internal_ip: "10.50.0.30" }, { cidr: "10.50.1.0/27" }],
];

describe("checks of the user's own subnet", () => {
  for (const [key, message, typed, flaw] of CASES) {
    it(`${key}: ${message.source}`, () => {
      const { settings, capacity } = planOf({ ...PRIVATE, ...typed });
      expect(existingSubnetFaults(settings, capacity, SUBNET)).to.deep.equal([]);
      const faults = existingSubnetFaults(settings, capacity, { ...SUBNET, ...flaw });
      expect(faults.map((fault) => fault.key)).to.deep.equal([key]);
      expect(faults[0].message).to.match(message);
    });
  }
});
