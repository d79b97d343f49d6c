// AKS installs patches by itself, so the version in the settings is the least that may run.
import * as pulumi from "@pulumi/pulumi";
import { DEFAULT_KUBERNETES, kubernetesMinor } from "../chart/versions";
import type { AksClusterArgs } from "./args";
import { minorNumber } from "./impossible-edits";

const patchOf = (version: string): number => Number(version.split(".")[2] ?? 0);

export const wantedVersion = ({ kubernetesVersion }: AksClusterArgs): pulumi.Input<string> =>
  kubernetesVersion ?? DEFAULT_KUBERNETES;

export function isOlder(version: string, than: string): boolean {
  return (minorNumber(version) - minorNumber(than) || patchOf(version) - patchOf(than)) < 0;
}

/** To AKS, `1.36` means whichever patch runs, but `1.36.2` would be a downgrade once that is 1.36.5. */
export function versionToSend(
  version: pulumi.Input<string>,
  running: pulumi.Output<string | undefined>,
): pulumi.Output<string> {
  return pulumi
    .output(version)
    .apply((wanted) =>
      wanted === kubernetesMinor(wanted)
        ? pulumi.output(wanted)
        : running.apply((now) => (now !== undefined && isOlder(wanted, now) ? now : wanted)),
    );
}
