// OpenPGP public keys in ASCII armor: RFC 4880, section 6. The compiler skips a damaged one, and says so only in its log.
import { isUnset, readBy, Unreadable } from "../../settings/kinds";
import { decode } from "../../settings/structured-text";
import { textsAmong } from "../../util/values";
import { armorChecksum, armorKey, BEGIN_KEY, END_KEY } from "./armor";

const MOST_KEYS = 20;
const REMEDY = "Set it with `gpg --armor --export NAME | pulumi config set code_signing_public_keys`.";

/** The key with its lines wrapped again, because pasting and YAML indent its lines or join them. Undefined if it is damaged. */
function rewrap(block: string): string | undefined {
  const [inside = "", ...after] = block.split(END_KEY);
  const joined = inside.replace(/^[ \t]*\w+: .*$/gm, "").replace(/\s/g, "");
  const [, body = "", checksum] = /^([A-Za-z0-9+/]+={0,2})(?:=([A-Za-z0-9+/]{4}))?$/.exec(joined) ?? [];
  const key = Buffer.from(body, "base64");
  const isDamaged = after.length !== 1 || body === "" || (checksum !== undefined && checksum !== armorChecksum(key));
  return isDamaged ? undefined : armorKey(key);
}

/** One text with any number of keys, or a list of such texts. */
export const publicKeys = readBy(`up to ${MOST_KEYS} public keys, as \`gpg --armor --export\` prints them`, (input) => {
  const listed = typeof input === "string" && /^\s*'?\[/.test(input) ? (decode(input) ?? input) : input;
  const texts = [listed].flat().filter((entry) => !isUnset(entry));
  const blocks = texts.map((entry) => (typeof entry === "string" ? entry.split(BEGIN_KEY).slice(1) : []));
  const keys = [...new Set(blocks.flat().map(rewrap))];
  const [cause] = textsAmong(
    JSON.stringify(texts).includes("PRIVATE KEY") && "It holds a private key, which must stay with its owner.",
    blocks.some((found) => found.length === 0) && "It takes a key's text, which starts with -----BEGIN PGP PUBLIC.",
    keys.includes(undefined) && "A key is cut short or damaged.",
    keys.length > MOST_KEYS && `The limit is ${MOST_KEYS} blocks, and one block may hold many keys.`,
  );
  if (cause !== undefined) throw new Unreadable(`${cause} ${REMEDY}`);
  return textsAmong(...keys);
});
