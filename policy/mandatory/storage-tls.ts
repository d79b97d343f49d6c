import { STORAGE_ACCOUNT } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";
import { asText, describeValue } from "../reading/values";

export const storageTls = resourcePolicy({
  name: "storage-tls",
  description: "A storage account takes HTTPS only, with TLS 1.2 or later.",
  check(account) {
    if (account.kind !== STORAGE_ACCOUNT) return [];
    const { minimumTlsVersion: version, enableHttpsTrafficOnly: httpsOnly, kind } = account.props;
    // Azure Files refuses a plain NFS mount while HTTPS-only is on, and only this kind of account serves NFS shares.
    const offForNfs = kind === "FileStorage" && httpsOnly === false;
    return [
      !["TLS1_2", "TLS1_3"].includes(asText(version)) &&
        `minimumTlsVersion is ${describeValue(version)}. Set it to "TLS1_2", as ExternalStorage does.`,
      httpsOnly !== true &&
        !offForNfs &&
        `enableHttpsTrafficOnly is ${describeValue(httpsOnly)}. Set it to true, as ExternalStorage does.`,
    ];
  },
});
