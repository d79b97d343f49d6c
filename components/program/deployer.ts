import { getClientToken } from "@pulumi/azure-native/authorization/getClientToken";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { deployerAddress } from "../machine/address";
import type { Lookup } from "./options";

const deployerSchema = z.object({
  object_id: z.guid(),
  type: z.enum(["User", "ServicePrincipal"]),
  /** Absent unless it is on an allow-list. */
  address: z.ipv4().optional(),
});

/** Whoever runs Pulumi. The stack exports it, so that a preview elsewhere can stand in for them. */
export type Deployer = z.infer<typeof deployerSchema>;

export async function findDeployer(withAddress: boolean, azure: Lookup): Promise<Deployer> {
  const recorded = pulumi.runtime.isDryRun() ? recordedDeployer() : undefined;
  const [identity, address] = await Promise.all([
    recorded ?? signedInIdentity(azure),
    withAddress ? (recorded?.address ?? deployerAddress()) : undefined,
  ]);
  return { object_id: identity.object_id, type: identity.type, address };
}

/** Keeps a pull request's runner, with its own address and identity, out of the diff. */
function recordedDeployer(): Deployer | undefined {
  const text = process.env.HPCC_AKS_PREVIEW_AS ?? "";
  if (text === "") return undefined;
  try {
    return deployerSchema.parse(JSON.parse(text));
  } catch {
    throw new Error("HPCC_AKS_PREVIEW_AS must hold the output of `pulumi stack output deployer`.");
  }
}

/** From the sign-in token's own claims, because a pipeline may not read the directory. Only a person's token has scopes. */
async function signedInIdentity(azure: Lookup): Promise<Deployer> {
  const { token } = await getClientToken({}, azure);
  const claims = JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString()) as {
    oid: string;
    scp?: string;
  };
  return { object_id: claims.oid, type: claims.scp === undefined ? "ServicePrincipal" : "User" };
}
