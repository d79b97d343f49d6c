import * as pulumi from "@pulumi/pulumi";
import { ABSENT_ISSUER } from "../chart/endpoints";
import type { Values, ValuesSpec } from "./values/spec";
import { helmValues } from "./values";
import { hpccVersionIn } from "../chart/hpcc-version";
import { ldapVersionRefusal } from "../features/ldap/directory";
import { whenKnown, whenListed } from "../shared/inputs";
import type { HpccReleaseInputs } from "./args";
import type { Endpoints } from "./endpoints";
import { directoryOf } from "../features/ldap/secret";

/** The chart's values. Addresses, names and the issuer go in as they are, so a preview shows the rest without them. */
export function releaseValues(
  args: HpccReleaseInputs,
  version: pulumi.Input<string>,
  devices: ValuesSpec<unknown>["devices"],
  { services: endpoints, domain }: Endpoints,
): pulumi.Input<Values> {
  const { allowedRanges, thor, thors, services, pools, debug, usdPerCoreHour, metrics, image, git, logSearch } = args;
  const { roxie, roxies, codeSecurity, signingKeys, eclSecrets, tlsIssuer } = args;
  const own = args.certificate !== undefined;
  // By way of tlsIssuer, so as to wait for cert-manager.
  const issuer = own && tlsIssuer !== undefined ? pulumi.output(tlsIssuer).apply(() => ABSENT_ISSUER) : tlsIssuer;
  const { login } = args;
  const ldap = login !== "none" && "ldap" in login ? login.ldap : undefined;
  // Without the passwords, which would make all the values secret.
  const read = {
    ...{ version, allowedRanges, thor, thors, services, pools, debug, usdPerCoreHour, metrics },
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
        ...{ roxie, roxies, codeSecurity, signingKeys, eclSecrets, values, devices, endpoints },
        login: { kind: login === "none" ? login : ldap ? "ldap" : "htpasswd", directory, entra, queryLogins },
        tls: issuer === undefined ? undefined : { issuer, domain, internal: args.internalTls === true, own },
      });
      const refusal = directory && ldapVersionRefusal(hpccVersionIn(merged, known.version).version);
      if (refusal !== undefined) throw new Error(refusal);
      return merged;
    }),
  );
}
