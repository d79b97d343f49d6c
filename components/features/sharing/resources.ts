// What sharing adds to `HpccRelease`: the file service's certificate, and the grants.
import * as pulumi from "@pulumi/pulumi";
import { RandomString } from "@pulumi/random";
import { PrivateKey } from "@pulumi/tls";
import type { NamespaceContext } from "../../shared/in-cluster";
import { whenKnown } from "../../shared/inputs";
import type { ClaimArgs } from "../../storage/volumes";
import { NOBODY } from "../../util/cidr";
import { shortHash } from "../../util/digest";
import type { CertificateArgs } from "../certificates/secrets";
import type { FileReader, SharingArgs } from "./args";
import { type KeyPair, keyPairOf } from "./certificates";
import { FILE_SERVICE_SECRET, type FileService } from "./file-service";
import { writeGrant } from "./grant";
import { createTlsSecret } from "./secrets";
import { endOf } from "./settings";

export interface Sharing extends FileService<pulumi.Output<string>> {
  readonly secret: pulumi.Resource;
  readonly grants: pulumi.Output<Record<string, string>>;
}

/** The random end keeps a withdrawn grant dead, even if the same reader is listed again. */
function commonNameOf(
  { name, parent }: NamespaceContext,
  { name: reader, until, identity }: FileReader,
): pulumi.Output<string> {
  const args = { length: 12, upper: false, special: false, keepers: { until, identity } };
  return pulumi.interpolate`${reader}-${new RandomString(`${name}-reader-${reader}`, args, { parent }).result}`;
}

/** @param url The file service's. */
export function shareFiles(
  context: NamespaceContext,
  { readers = [], storage, cluster, tlsIssuer }: SharingArgs & ClaimArgs & CertificateArgs,
  url: pulumi.Output<string>,
): Sharing {
  if (tlsIssuer === undefined) throw new Error("readers needs tlsIssuer, such as selfsigned: it turns HTTPS on.");
  if (!("volumes" in storage)) throw new Error("readers needs storage with volumes, which another cluster can mount.");
  const data = storage.volumes.filter(({ device }) => device.plane.category === "data");
  const keyFor = (label: string): pulumi.Output<string> =>
    new PrivateKey(`${context.name}-${label}-key`, { algorithm: "RSA", rsaBits: 3072 }, { parent: context.parent })
      .privateKeyPem;
  const authorityKey = keyFor("file-authority");
  const issue = (label: string, name: pulumi.Input<string>, ends?: string): pulumi.Output<KeyPair> =>
    pulumi
      .all([name, keyFor(label), authorityKey])
      .apply(([known, privateKey, signer]) => keyPairOf({ name: known, privateKey, ends }, signer));

  const clients = readers.map((reader) => ({ reader, commonName: commonNameOf(context, reader) }));
  const grants = clients.map(({ reader, commonName }) => {
    // A key has no input that would replace it, so a renewed grant gets a new one by its name.
    const label = `grant-${reader.name}-${shortHash(`${reader.until} ${reader.identity}`, 6)}`;
    const { certificate, privateKey, authority } = issue(label, commonName, endOf(reader.until));
    const contents = {
      ...{ url, region: cluster.location, subnet_id: reader.subnetId },
      ...{ resource_group: data[0]?.resourceGroupName ?? "", accounts: data.map(({ accountName }) => accountName) },
      ...{ certificate, private_key: privateKey, authority },
    };
    return [reader.name, pulumi.output(contents).apply(writeGrant)] as const;
  });
  return {
    clients: clients.map(({ commonName }) => commonName),
    // The chart would read an empty list as open to everyone.
    allowedRanges: whenKnown(
      readers.map(({ addresses }) => addresses),
      (lists) => (lists.flat().length > 0 ? [...new Set(lists.flat())] : [NOBODY]),
    ),
    secret: createTlsSecret(context, FILE_SERVICE_SECRET, issue("file-service", "hpcc-aks file service")),
    grants: pulumi.secret(Object.fromEntries(grants)),
  };
}
