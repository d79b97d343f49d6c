import { nearestName } from "./nearest";

/** From https://learn.microsoft.com/azure/reliability/regions-list. Azure adds more, so this only words a message. */
const KNOWN_REGIONS = `australiacentral australiacentral2 australiaeast australiasoutheast austriaeast belgiumcentral
  brazilsouth brazilsoutheast canadacentral canadaeast centralindia centralus chilecentral denmarkeast eastasia eastus
  eastus2 francecentral francesouth germanynorth germanywestcentral indonesiacentral israelcentral italynorth japaneast
  japanwest koreacentral koreasouth malaysiawest mexicocentral newzealandnorth northcentralus northeurope norwayeast
  norwaywest polandcentral qatarcentral southafricanorth southafricawest southcentralus southeastasia southindia
  spaincentral swedencentral switzerlandnorth switzerlandwest uaecentral uaenorth uksouth ukwest westcentralus
  westeurope westindia westus westus2 westus3`.split(/\s+/);

/** Undefined for a region that is known. */
export function unknownRegionHint(region: string): string | undefined {
  if (KNOWN_REGIONS.includes(region)) return undefined;
  // Other clouds write us-east-2 where Azure writes eastus2.
  const letters = (name: string): string => name.split("").sort().join("");
  const meant = KNOWN_REGIONS.find((known) => letters(known) === letters(region)) ?? nearestName(region, KNOWN_REGIONS);
  const hint = meant === undefined ? "`az account list-locations` lists them." : `Did you mean ${meant}?`;
  return `No Azure region of this name is known. ${hint}`;
}
