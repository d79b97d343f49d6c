// OpenPGP's ASCII armor: RFC 4880, section 6.
export const BEGIN_KEY = "-----BEGIN PGP PUBLIC KEY BLOCK-----";
export const END_KEY = "-----END PGP PUBLIC KEY BLOCK-----";

/** The CRC-24 of a key, in base64. */
export function armorChecksum(key: Buffer): string {
  const shift = (crc: number): number => (crc << 1) ^ (crc & 0x800000 ? 0x1864cfb : 0);
  const step = (crc: number, byte: number): number => Array.from({ length: 8 }).reduce(shift, crc ^ (byte << 16));
  const crc = key.reduce(step, 0xb704ce);
  return Buffer.from([crc >> 16, crc >> 8, crc]).toString("base64");
}

export function armorKey(key: Buffer): string {
  const lines = key.toString("base64").match(/.{1,64}/g) ?? [];
  return [BEGIN_KEY, "", ...lines, `=${armorChecksum(key)}`, END_KEY, ""].join("\n");
}
