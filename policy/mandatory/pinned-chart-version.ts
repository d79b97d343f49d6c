import { at } from "../../components/chart/reading";
import { HELM_RELEASE, isHpccRelease } from "../reading/hpcc-release";
import { resourcePolicy } from "../reading/rule";
import { asText, describeValue } from "../reading/values";

const EXACT = /^v?\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$/;

export const pinnedChartVersion = resourcePolicy({
  name: "pinned-chart-version",
  description: "A Helm release names one exact version, and HPCC's image is not a moving tag.",
  check(release) {
    if (release.kind !== HELM_RELEASE) return [];
    const { version, values } = release.props;
    const isHpcc = isHpccRelease(release);
    const moving = isHpcc ? imageTags(values).filter((tag) => /(^|-)latest$/i.test(tag)) : [];
    return [
      !EXACT.test(asText(version)) &&
        `The chart's version is ${describeValue(version)}. Set ${isHpcc ? "hpcc_version" : "version"} to three numbers.`,
      ...[...new Set(moving)].map(
        (tag) =>
          `The image tag ${describeValue(tag)} moves. Name a fixed one, or none, in hpcc_image and in helm_values.`,
      ),
    ];
  },
});

/** The chart has a global image, and each component can have its own. */
function imageTags(values: unknown): string[] {
  if (typeof values !== "object" || values === null) return [];
  return [asText(at(values, "image", "version")), ...Object.values(values).flatMap(imageTags)];
}
