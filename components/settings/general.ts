import { DEFAULT_PREFIX, DEFAULT_REGIONS } from "./defaults";
import { label, region } from "./azure-kinds";
import { defaulted, required } from "./define";
import { ANY_SEPARATOR, listOf, mapOf, oneOf, text, unquoted } from "./kinds";

export const COMPONENTS = ["vnet", "storage", "aks", "hpcc"] as const;

const tagName = text(
  "a tag name of up to 128 characters, with none of `< > % & \\ ? /`",
  /^[^<>%&\\?/\p{Cc}]{1,128}$/u,
);
const tagValue = text("one line of up to 256 characters", /^\P{Cc}{0,256}$/u);

export const general = {
  admin_username: required(
    text("up to 64 letters, digits and `. _ @ + -`", /^\w[\w.@+-]{0,63}$/),
    "The user name that logs in to ECL Watch. Also the tag `owner_username`.",
  ),
  aks_admin_name: required(
    text("a name of up to 256 characters", /^\P{Cc}{1,256}$/u, unquoted),
    "The tag `owner` on every resource.",
  ),
  aks_admin_email: required(
    text("an e-mail address", /^(?=.{1,254}$)[^\s@<>,;:]+@[^\s@<>,;:.]+(\.[^\s@<>,;:.]+)+$/, unquoted),
    "The tag `owner_email`, and the contact given to the certificate authority.",
  ),
  aks_azure_region: required(region, "Where everything is made. It must be one of `allowed_regions`."),
  allowed_regions: defaulted(listOf(region, 100), DEFAULT_REGIONS, "The regions that `aks_azure_region` may name."),
  name_prefix: defaulted(label(20), DEFAULT_PREFIX, "The start of the names of Azure resources."),
  // Azure allows 50 tags; we add five, and AKS adds its own to the node resources that inherit them.
  extra_tags: defaulted(
    mapOf(tagName, tagValue, 30, "a map from tag name to value"),
    {},
    "Tags for every resource that takes them.",
  ),
  components: defaulted(
    listOf(oneOf(COMPONENTS), COMPONENTS.length, ANY_SEPARATOR),
    [...COMPONENTS],
    "The parts to deploy. Adding one deploys it, and removing one destroys it. An empty list is the default, not none.",
  ),
};
