// OpenPGP public keys in ASCII armor: RFC 4880, section 6. The compiler skips a damaged one, and says so only in its log.
import { z } from "zod";
import { isUnset, type Kind } from "../../settings/kinds";
import { decode } from "../../settings/structured-text";

const MOST_KEYS = 20;
const [BEGIN, END] = ["-----BEGIN PGP PUBLIC KEY BLOCK-----", "-----END PGP PUBLIC KEY BLOCK-----"];
const REMEDY = "Set it with `gpg --armor --export NAME | pulumi config set code_signing_public_keys`.";

function checksumOf(bytes: Buffer): string {
  const shift = (crc: number): number => (crc << 1) ^ (crc & 0x800000 ? 0x1864cfb : 0);
  const step = (crc: number, byte: number): number => Array.from({ length: 8 }).reduce(shift, crc ^ (byte << 16));
  const crc = bytes.reduce(step, 0xb704ce);
  return Buffer.from([crc >> 16, crc >> 8, crc]).toString("base64");
}

/** The key laid out afresh, since pasting and YAML indent its lines or join them. Undefined if it is damaged. */
function laidOut(block: string): string | undefined {
  const [inside = "", ...after] = block.split(END);
  const joined = inside.replace(/^[ \t]*\w+: .*$/gm, "").replace(/\s/g, "");
  const [, body = "", checksum] = /^([A-Za-z0-9+/]+={0,2})(?:=([A-Za-z0-9+/]{4}))?$/.exec(joined) ?? [];
  const actual = checksumOf(Buffer.from(body, "base64"));
  if (after.length !== 1 || body === "" || (checksum ?? actual) !== actual) return undefined;
  return [BEGIN, "", ...(body.match(/.{1,64}/g) ?? []), `=${actual}`, END, ""].join("\n");
}

/** One text with any number of keys, or a list of such texts. */
export const publicKeys: Kind<string[]> = {
  takes: `up to ${MOST_KEYS} public keys, as \`gpg --armor --export\` prints them`,
  schema: z.unknown().transform((input, context) => {
    const listed = typeof input === "string" && /^\s*'?\[/.test(input) ? (decode(input) ?? input) : input;
    const texts = [listed].flat().filter((entry) => !isUnset(entry));
    const blocks = texts.map((entry) => (typeof entry === "string" ? entry.split(BEGIN).slice(1) : []));
    const keys = [...new Set(blocks.flat().map(laidOut))];
    const cause = [
      JSON.stringify(texts).includes("PRIVATE KEY") && "It holds a private key, which must stay with its owner.",
      blocks.some((found) => found.length === 0) && "It takes a key's text, which starts with -----BEGIN PGP PUBLIC.",
      keys.includes(undefined) && "A key is cut short or damaged.",
      keys.length > MOST_KEYS && `The limit is ${MOST_KEYS} blocks, and one block may hold many keys.`,
    ].find((each) => each !== false);
    if (cause === undefined) return keys.filter((key) => key !== undefined);
    context.issues.push({ code: "custom", input: undefined, message: `${cause} ${REMEDY}` });
    return z.NEVER;
  }),
};
