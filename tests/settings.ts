/** The four settings that every stack needs. */
export const REQUIRED = {
  admin_username: "jdoe",
  aks_admin_name: "Jane Doe",
  aks_admin_email: "jane.doe@example.com",
  aks_azure_region: "eastus",
};

export const DNS_ZONE = { aks_dns_zone_name: "hpcc.example.com", aks_dns_zone_resource_group_name: "dns" };

/** The start of the id of a resource that the user already has, in the rehearsal's subscription. */
export const THEIRS = "/subscriptions/00000000-0000-4000-8000-00000000a2e0/resourceGroups/platform/providers";
export const THEIR_SUBNET = `${THEIRS}/Microsoft.Network/virtualNetworks/spoke/subnets/aks`;

export const HTPASSWD_LINE = "alice:$2y$05$c4WoMPo3SXsafkva.HHa6uXQZWr7oboPiC2bT/r7q1BB8I2s0BRqC";
