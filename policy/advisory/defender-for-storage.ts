import { at } from "../../components/chart/reading";
import { STORAGE_ACCOUNT } from "../reading/kinds";
import { dependentsByProperty, ofKind, readResource } from "../reading/resource";
import { stackPolicy } from "../reading/rule";

const SWITCHES = [["isEnabled"], ["malwareScanning", "onUpload", "isEnabled"], ["sensitiveDataDiscovery", "isEnabled"]];

export const defenderForStorage = stackPolicy({
  name: "defender-for-storage",
  description: "Microsoft Defender watches the storage, and scans it for malware and sensitive data.",
  // One finding covers all accounts, so there is no resource to name in a waiver.
  waivable: false,
  check(resources) {
    const unwatched = ofKind(resources, STORAGE_ACCOUNT).filter(
      (account) =>
        !dependentsByProperty(account, resources, "security:DefenderForStorage", "resourceId")
          .map(readResource)
          .some(({ props }) => SWITCHES.every((path) => at(props.properties, ...path) === true)),
    );
    if (unwatched.length === 0) return [];
    const message =
      `This stack does not turn on Defender, a paid service, with both scans for ${unwatched.map(({ name }) => name).join(", ")}. ` +
      "Add a DefenderForStorage resource for each, or disable this rule if the subscription's plan covers them.";
    return [{ message }];
  },
});
