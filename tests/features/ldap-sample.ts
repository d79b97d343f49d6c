/** A root certificate whose key no longer exists. */
export const AUTHORITY = `-----BEGIN CERTIFICATE-----
MIIBhTCCASugAwIBAgIUT8m6w5t6vG+Rfcd8yLyLf1a7WgAwCgYIKoZIzj0EAwIw
FzEVMBMGA1UEAwwMRXhhbXBsZSBSb290MCAXDTI2MTIyNzEzMjYzM1oYDzIxMjYx
MjAzMTMyNjMzWjAXMRUwEwYDVQQDDAxFeGFtcGxlIFJvb3QwWTATBgcqhkjOPQIB
BggqhkjOPQMBBwNCAAS+X/xfL/myZHs74U4ALhB4OUuwn90ztbuCNAF0nEmZzv+A
7M1FrJoejD/tXiu/Se6o7SPLxXUU5JQ71CWIVF0Io1MwUTAdBgNVHQ4EFgQUAV1M
XmDdGtcdnSqBPLxzZ1gV5rkwHwYDVR0jBBgwFoAUAV1MXmDdGtcdnSqBPLxzZ1gV
5rkwDwYDVR0TAQH/BAUwAwEB/zAKBggqhkjOPQQDAgNIADBFAiAQhNGQnXXEYzuV
UAZjCspf6qdpKQrCRY/UH5gUOyxq2wIhAN/r8X29YVagSNi6mH7UdKti6EHead/8
hblkP1sX2m7T
-----END CERTIFICATE-----
`;

/** An intermediate one that it signed. */
export const SIGNED = `-----BEGIN CERTIFICATE-----
MIIBiDCCAS6gAwIBAgIUDcgszd5pKmUWSIhRUToM0/Gsv/QwCgYIKoZIzj0EAwIw
FzEVMBMGA1UEAwwMRXhhbXBsZSBSb290MCAXDTI2MTIyNzEzMjYzM1oYDzIxMjYx
MjAzMTMyNjMzWjAaMRgwFgYDVQQDDA9FeGFtcGxlIElzc3VpbmcwWTATBgcqhkjO
PQIBBggqhkjOPQMBBwNCAAQrWPcWsCkRzcJAogIu05eWmv7PopyGUFsz7qljXAp/
Rf1d8GHwyx8FD+YoZJNLSO5/xIhQr72iL14LjdzIF7UBo1MwUTAdBgNVHQ4EFgQU
P4cPzlluAY4YW4sbCdizHs++UhowHwYDVR0jBBgwFoAUAV1MXmDdGtcdnSqBPLxz
Z1gV5rkwDwYDVR0TAQH/BAUwAwEB/zAKBggqhkjOPQQDAgNIADBFAiA5E7mORcQl
slySMflxkH/R+/smtvqOnpHWfcFqtmAUWQIhAKlpAgi6YRQEFcps4fjxFVG1/wwP
3Fkpv/IggdZWm33F
-----END CERTIFICATE-----
`;

export const LDAP_SETTINGS = {
  authn_ldap: {
    server: "ldap.example.com",
    server_type: "389DirectoryServer",
    ca_certificate: AUTHORITY,
    base_dn: "ou=hpcc,dc=example,dc=com",
    users_dn: "ou=people,dc=example,dc=com",
    username: "hpcc",
  },
  authn_ldap_password: "the directory's pass:wörd",
};
