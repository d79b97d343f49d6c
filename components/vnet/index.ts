import { type NatGateway } from "@pulumi/azure-native/network/natGateway";
import { Route } from "@pulumi/azure-native/network/route";
import { RouteTable } from "@pulumi/azure-native/network/routeTable";
import { Subnet } from "@pulumi/azure-native/network/subnet";
import { VirtualNetwork } from "@pulumi/azure-native/network/virtualNetwork";
import type { ResourceGroup } from "@pulumi/azure-native/resources";
import * as pulumi from "@pulumi/pulumi";
import { EVERYWHERE, halves } from "../util/cidr";
import { DEFAULT_VNET_CIDR } from "./settings";
import { createGroupContext, type SiteArgs } from "../shared/azure/resource-group";
import { whenKnown } from "../shared/inputs";
import { createNatGateway } from "./nat-gateway";

export interface VnetArgs extends SiteArgs {
  /**
   * The address range. Nodes take its first half. Changing it rebuilds the cluster.
   * @default "10.1.0.0/21"
   */
  readonly cidr?: pulumi.Input<string>;
  /** Send outbound traffic through a NAT gateway. */
  readonly natGateway?: boolean;
  /** Send outbound traffic to the firewall at this private address. */
  readonly firewallAddress?: pulumi.Input<string>;
  /** Use this subnet, and make nothing. */
  readonly existing?: {
    /** Its resource id. It needs the Microsoft.Storage service endpoint. */
    readonly subnetId: pulumi.Input<string>;
    /** The resource id of its route table, if it has one. */
    readonly routeTableId?: pulumi.Input<string>;
  };
}

/** The network: a private subnet for the nodes, a public one kept free for a gateway or firewall, and their routes. */
export class Vnet extends pulumi.ComponentResource {
  /** For `AksCluster` and the storage components. */
  readonly nodeSubnetId: pulumi.Output<string>;
  /** Absent with an existing subnet. */
  readonly publicSubnetId?: pulumi.Output<string>;
  /** The node subnet's route table. */
  readonly routeTableId?: pulumi.Output<string>;
  /** The NAT gateway's public address. */
  readonly egressAddress?: pulumi.Output<string>;
  /** Absent with an existing subnet, as are the other children. */
  readonly resourceGroup?: ResourceGroup;
  /** To peer, or to link a private DNS zone to. */
  readonly network?: VirtualNetwork;
  /** The first half of the range. */
  readonly nodeSubnet?: Subnet;
  /** The second half, in which nothing is made. */
  readonly publicSubnet?: Subnet;
  /** Add routes to it as `Route` resources. */
  readonly routeTable?: RouteTable;
  /** Only with `natGateway`. */
  readonly natGateway?: NatGateway;

  constructor(name: string, args: VnetArgs, opts?: pulumi.ComponentResourceOptions) {
    super("hpcc:azure:Vnet", name, {}, opts);
    if (args.existing) {
      this.nodeSubnetId = pulumi.output(args.existing.subnetId);
      this.routeTableId =
        args.existing.routeTableId === undefined ? undefined : pulumi.output(args.existing.routeTableId);
      this.registerOutputs({ nodeSubnetId: this.nodeSubnetId });
      return;
    }

    const context = createGroupContext(name, this, "network", args);
    const { resourceGroupName } = context.inGroup;
    const cidr = args.cidr ?? DEFAULT_VNET_CIDR;
    // Subnets and routes are never given inline: an edit of the parent would then delete them.
    const network = new VirtualNetwork(
      `${name}-network`,
      // Azure cannot move a subnet that is in use. With the range in the name, a new range is a new network.
      {
        ...context.inGroup,
        virtualNetworkName: pulumi.interpolate`${context.prefix}-${whenKnown(cidr, (range) => range.replace(/\D/g, "-"))}`,
        addressSpace: { addressPrefixes: [cidr] },
      },
      { parent: this },
    );
    const routes = new RouteTable(
      `${name}-routes`,
      { ...context.inGroup, routeTableName: pulumi.interpolate`${context.prefix}-routes` },
      { parent: this },
    );
    const toFirewall =
      args.firewallAddress === undefined
        ? undefined
        : new Route(
            `${name}-to-firewall`,
            {
              resourceGroupName,
              routeTableName: routes.name,
              routeName: "to-firewall",
              addressPrefix: EVERYWHERE,
              nextHopType: "VirtualAppliance",
              nextHopIpAddress: args.firewallAddress,
            },
            // No data depends on the way out, so it stays free to change when the network is protected.
            { parent: this, protect: false },
          );
    const nat = args.natGateway === true ? createNatGateway(context) : undefined;

    const half = (index: 0 | 1): pulumi.Input<string> => whenKnown(cidr, (range) => halves(range)[index]);
    const subnet = {
      resourceGroupName,
      virtualNetworkName: network.name,
      defaultOutboundAccess: false,
      serviceEndpoints: [{ service: "Microsoft.Storage" }],
    };
    const spare = new Subnet(
      `${name}-public`,
      { ...subnet, subnetName: "public", addressPrefix: half(1) },
      { parent: this },
    );
    const nodes = new Subnet(
      `${name}-private`,
      {
        ...subnet,
        subnetName: "private",
        addressPrefix: half(0),
        routeTable: { id: routes.id },
        natGateway: nat && { id: nat.gateway.id },
      },
      // Last, because Azure changes one subnet at a time, and a storage account refuses a network that is changing.
      { parent: this, dependsOn: [spare, ...(toFirewall ? [toFirewall] : [])] },
    );

    this.nodeSubnetId = nodes.id;
    this.publicSubnetId = spare.id;
    this.routeTableId = routes.id;
    this.egressAddress = nat?.address;
    this.resourceGroup = context.group;
    this.network = network;
    this.nodeSubnet = nodes;
    this.publicSubnet = spare;
    this.routeTable = routes;
    this.natGateway = nat?.gateway;
    this.registerOutputs({ nodeSubnetId: this.nodeSubnetId });
  }
}
