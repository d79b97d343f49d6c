import * as pulumi from "@pulumi/pulumi";
import { ABSENT_ISSUER } from "../chart/endpoints";
import { hpccVersionIn } from "../chart/hpcc-version";
import type { Values } from "../chart/reading";
import { ldapVersionRefusal } from "../features/ldap/directory";
import { directoryOf } from "../features/ldap/secret";
import { whenKnown, whenListed } from "../shared/inputs";
import type { HpccReleaseArgs } from "./args";
import type { Endpoints } from "./endpoints";
import { helmValues } from "./values";
import type { ValuesSpec } from "./values/spec";

/** The chart's values. Addresses, names and the issuer go in as they are, so a preview shows the rest without them. */
export function releaseValues(
  args: HpccReleaseArgs,
  version: pulumi.Input<string>,
  devices: ValuesSpec<unknown>["devices"],
  { services: endpoints, domain }: Endpoints,
): pulumi.Input<Values> {
  const { allowedRanges, thors, services, pools, debug, usdPerCoreHour, metrics, image, git, logSearch } = args;
  const { roxies, codeSecurity, signingKeys, eclSecrets, tlsIssuer } = args;
  const own = args.certificate !== undefined;
  // By way of tlsIssuer, so as to wait for cert-manager.
  const issuer = own && tlsIssuer !== undefined ? pulumi.output(tlsIssuer).apply(() => ABSENT_ISSUER) : tlsIssuer;
  const { login } = args;
  const ldap = login !== "none" && "ldap" in login ? login.ldap : undefined;
  // Without the passwords, which would make all the values secret.
  const read = {
    ...{ version, allowedRanges, thors, services, pools, debug, usdPerCoreHour, metrics },
    image: image && { ...image, credentials: image.credentials && {} },
    directory: ldap && directoryOf(ldap),
    git: git && { username: git.username },
    logSearch: logSearch && { credentialsVersion: logSearch.credentialsVersion },
  };
  const [entra, queryLogins] = [args.entra !== undefined, args.queryHtpasswd !== undefined];
  return whenKnown(read, ({ directory, ...known }) =>
    whenListed(args.values ?? {}, (values) => {
      const merged = helmValues<pulumi.Input<string>>({
        ...known,
        ...{ roxies, codeSecurity, signingKeys, eclSecrets, values, devices, endpoints },
        login: { kind: login === "none" ? login : ldap ? "ldap" : "htpasswd", directory, entra, queryLogins },
        tls: issuer === undefined ? undefined : { issuer, domain, internal: args.internalTls === true, own },
      });
      const refusal = directory && ldapVersionRefusal(hpccVersionIn(merged, known.version).version);
      if (refusal !== undefined) throw new Error(refusal);
      return merged;
    }),
  );
}
