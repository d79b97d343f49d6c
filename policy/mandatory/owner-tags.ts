import { UNKNOWN } from "../../components/chart/reading";
import { takesTags } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";
import { asText, getIgnoringCase } from "../reading/values";

const SETTING_BY_TAG: Readonly<Record<string, string>> = { owner: "aks_admin_name", owner_email: "aks_admin_email" };

export const ownerTags = resourcePolicy<{ tags: string[] }>({
  name: "owner-tags",
  description: "Every Azure resource that takes tags says who owns it.",
  options: { tags: { type: "array", items: { type: "string" }, default: Object.keys(SETTING_BY_TAG) } },
  check(resource, { tags }) {
    if (!resource.isAzure || !takesTags(resource.kind)) return [];
    return tags.map((tag) => {
      const value = getIgnoringCase(resource.props.tags, tag);
      const setting = SETTING_BY_TAG[tag];
      const remedy = setting === undefined ? "Add it to extra_tags" : `Set ${setting} and keep it out of extra_tags`;
      return (
        value !== UNKNOWN &&
        asText(value).trim() === "" &&
        `The tag ${tag} is missing or empty. ${remedy}; in a program of your own, pass it in tags.`
      );
    });
  },
});
