import { NatGateway } from "@pulumi/azure-native/network/natGateway";
import { Route } from "@pulumi/azure-native/network/route";
import { RouteTable } from "@pulumi/azure-native/network/routeTable";
import { Subnet, type SubnetArgs } from "@pulumi/azure-native/network/subnet";
import { VirtualNetwork } from "@pulumi/azure-native/network/virtualNetwork";
import type { ResourceGroup } from "@pulumi/azure-native/resources";
import * as pulumi from "@pulumi/pulumi";
import { createPublicAddress, type PublicAddress } from "../shared/azure/public-address";
import { createGroupContext, type GroupContext, type SiteArgs } from "../shared/azure/resource-group";
import { type Guarded, guarded, siteWanted } from "../shared/guard-component";
import { whenKnown } from "../shared/inputs";
import { EVERYWHERE, halves } from "../util/cidr";
import { networkHoldings } from "./deployed";
import { DEFAULT_VNET_CIDR } from "./settings";

export interface VnetArgs extends SiteArgs, Guarded {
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
    const wanted = {
      ...siteWanted(args),
      vnet_cidr: ["cidr", args.cidr ?? DEFAULT_VNET_CIDR],
      cluster_subnet_id: ["existing", args.existing?.subnetId],
    } as const;
    super("hpcc:azure:Vnet", name, {}, guarded(name, args, opts, { wanted, holdings: networkHoldings }));
    if (args.existing) {
      this.nodeSubnetId = pulumi.output(args.existing.subnetId);
      this.routeTableId =
        args.existing.routeTableId === undefined ? undefined : pulumi.output(args.existing.routeTableId);
      this.registerOutputs({ nodeSubnetId: this.nodeSubnetId });
      return;
    }

    const context = createGroupContext(name, this, "network", args);
    const { prefix, inGroup } = context;
    const cidr = args.cidr ?? DEFAULT_VNET_CIDR;
    const parent = { parent: this };
    // Azure cannot move a subnet that is in use. With the range in its name, a new range makes a new network.
    const virtualNetworkName = pulumi.interpolate`${prefix}-${whenKnown(cidr, (range) => range.replace(/\D/g, "-"))}`;
    // Subnets and routes are never given inline, because an edit of their parent would then delete them.
    const network = new VirtualNetwork(
      `${name}-network`,
      { ...inGroup, virtualNetworkName, addressSpace: { addressPrefixes: [cidr] } },
      parent,
    );
    const routeTableName = pulumi.interpolate`${prefix}-routes`;
    const routes = new RouteTable(`${name}-routes`, { ...inGroup, routeTableName }, parent);
    const toFirewall =
      args.firewallAddress === undefined ? [] : [routeToFirewall(context, routes, args.firewallAddress)];
    const nat = args.natGateway === true ? createNatGateway(context) : undefined;

    const subnet = (subnetName: string, half: 0 | 1): SubnetArgs => ({
      resourceGroupName: inGroup.resourceGroupName,
      virtualNetworkName: network.name,
      subnetName,
      addressPrefix: whenKnown(cidr, (range) => halves(range)[half]),
      defaultOutboundAccess: false,
      serviceEndpoints: [{ service: "Microsoft.Storage" }],
    });
    const spare = new Subnet(`${name}-public`, subnet("public", 1), parent);
    const nodes = new Subnet(
      `${name}-private`,
      { ...subnet("private", 0), routeTable: { id: routes.id }, natGateway: nat && { id: nat.gateway.id } },
      // It is made last, because Azure changes one subnet at a time, and a storage account refuses a changing network.
      { ...parent, dependsOn: [spare, ...toFirewall] },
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

// No data depends on the outbound route, so these resources can be changed even when the network is protected.

function routeToFirewall({ name, parent, group }: GroupContext, routes: RouteTable, ip: pulumi.Input<string>): Route {
  const place = { resourceGroupName: group.name, routeTableName: routes.name, routeName: "to-firewall" };
  const hop = { addressPrefix: EVERYWHERE, nextHopType: "VirtualAppliance", nextHopIpAddress: ip };
  return new Route(`${name}-to-firewall`, { ...place, ...hop }, { parent, protect: false });
}

function createNatGateway({ name, parent, prefix, inGroup }: GroupContext): PublicAddress & { gateway: NatGateway } {
  const opts = { parent, protect: false };
  const inAzure = pulumi.interpolate`${prefix}-nat`;
  const address = createPublicAddress(`${name}-nat-address`, { ...inGroup, publicIpAddressName: inAzure }, opts);
  const publicIpAddresses = [{ id: address.resource.id }];
  const args = { ...inGroup, natGatewayName: inAzure, sku: { name: "Standard" }, publicIpAddresses };
  return { ...address, gateway: new NatGateway(`${name}-nat`, args, opts) };
}
