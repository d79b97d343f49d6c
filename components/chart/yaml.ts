// Reads a values file as Helm does. Its parser, gopkg.in/yaml.v2, follows YAML 1.1 in its own way (resolve.go, decode.go).
import {
  Composer,
  type CST,
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  Parser,
  type Scalar,
  visit,
  type YAMLMap,
} from "yaml";
import { Unreadable } from "../settings/kinds";
import { withLineFeeds } from "../settings/structured-text";

export const DEEPEST = 32;
/** In characters, once aliases are written out. Kubernetes holds a release in a Secret of 1 MiB. */
export const LARGEST_EXPANDED = 1024 * 1024;
/** What a value costs of that, besides its text. */
export const VALUE_COST = 8;

export const TOO_DEEP = `It nests deeper than the limit of ${DEEPEST} levels.`;
export const TOO_MANY_ALIASES = "Its aliases expand to more than the limit of 1 MiB.";

/** The parser's own messages quote the text. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "A backslash in double quotes starts no known escape. Use single quotes.",
  BAD_INDENT: "The indentation does not match the lines above, or a bracket is not closed.",
  BAD_SCALAR_START: "A value starts with a reserved character. Put it in quotes.",
  BLOCK_AS_IMPLICIT_KEY: "A value holds a colon and a space, or the next line is indented too far.",
  BLOCK_IN_FLOW: "An indented list or map stands inside brackets. A comma or a closing bracket may be missing.",
  MISSING_CHAR: "A closing quote or bracket, a comma, a colon or a space is missing.",
  MULTILINE_IMPLICIT_KEY: "A key runs over several lines. A colon may be missing.",
  TAB_AS_INDENT: "It is indented with a tab. Use spaces.",
  UNEXPECTED_TOKEN: "Something stands here that does not belong. Check the indentation, quotes and brackets.",
};

const NULL = /^(|~|null|Null|NULL)$/;
const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;

/** What Helm makes of a value with no quotes. */
export function readScalar(text: string): unknown {
  if (NULL.test(text)) return null;
  if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text);
  if (/^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/.test(text)) return NaN;
  const digits = text.replace(/^[-+]/, "").replaceAll("_", "");
  const isNumber = /^(0x[\da-f]+|0o[0-7]+|0b[01]+|(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?)$/i.test(digits);
  const size = /^0[0-7]+$/.test(digits) ? parseInt(digits, 8) : Number(digits);
  if (!isNumber || text.startsWith("_") || !Number.isFinite(size)) return text;
  return text.startsWith("-") ? 0 - size : size;
}

/** @throws Unreadable with the line and the cause. */
export function readYaml(typed: string): unknown {
  const text = withLineFeeds(typed);
  const lines = new LineCounter();
  const fail = (offset: number | undefined, cause: string): never => {
    const { line, col } = lines.linePos(offset ?? 0);
    throw new Unreadable(`Line ${line}, column ${col}: ${cause}`);
  };
  const composer = new Composer({ schema: "failsafe", resolveKnownTags: false, merge: false, uniqueKeys: false });
  const documents = [...composer.compose(tokensOf(text, lines, fail), true, text.length)];
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) fail(error.pos[0], CAUSES[error.code] ?? "This is not valid YAML.");
  const [first, second] = documents.flatMap(({ contents }) =>
    contents === null || (isScalar(contents) && contents.source === "") ? [] : [contents],
  );
  if (second) fail(second.range[0], "A second document starts here, and Helm 3 would ignore it. Join the two.");
  return first ? valueOf(first, fail) : {};
}

type Fail = (offset: number | undefined, cause: string) => never;

/** Stops at the limit of depth, before anything recurses. */
function tokensOf(text: string, lines: LineCounter, fail: Fail): CST.Token[] {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    // The stack also holds the document and a scalar.
    if (parser.stack.length > DEEPEST + 2) fail(parser.offset, TOO_DEEP);
  }
  return [...tokens, ...parser.end()];
}

/** Each alias's node, in one pass. The library would search the document again for each. */
function aliasTargets(root: Node, fail: Fail): Map<Node, Node> {
  const anchors = new Map<string, Node>();
  const targets = new Map<Node, Node>();
  visit(root, {
    Node(_key, node, ancestors) {
      if (node.anchor !== undefined) anchors.set(node.anchor, node);
      if (!isAlias(node)) return;
      const target = anchors.get(node.source) ?? fail(node.range?.[0], "No anchor above has this alias's name.");
      if (ancestors.includes(target))
        fail(node.range?.[0], "This alias is inside its own anchor. Give a map that does not hold itself.");
      targets.set(node, target);
    },
  });
  return targets;
}

function valueOf(root: Node, fail: Fail): unknown {
  const targets = aliasTargets(root, fail);
  const resolved = (node: unknown): unknown => (isAlias(node) ? targets.get(node) : node);
  let size = 0;

  function read(typed: unknown, depth: number): unknown {
    const node = resolved(typed);
    if (!isNode(node)) return null;
    size += VALUE_COST + (isScalar(node) ? (node.source?.length ?? 0) : 0);
    if (size > LARGEST_EXPANDED) fail(node.range?.[0], TOO_MANY_ALIASES);
    if (isScalar(node)) return scalar(node);
    if (depth > DEEPEST) fail(node.range?.[0], TOO_DEEP);
    if (isSeq(node)) return node.items.map((item) => read(item, depth + 1));
    return isMap(node) ? Object.fromEntries(entries(node, depth)) : null;
  }

  function scalar({ source = "", type, tag, range }: Scalar): unknown {
    if (tag?.endsWith(":binary") === true) return Buffer.from(source, "base64").toString();
    if (type === "PLAIN" && /^[\w.-]+:\u00a0/.test(source))
      fail(range?.[0], "A no-break space follows the colon, as in text copied from a web page. Type a space.");
    const isText = tag === undefined ? type !== "PLAIN" : !/:(int|float|bool|null)$/.test(tag);
    const value = isText ? source : readScalar(source);
    return Number.isNaN(value) ? fail(range?.[0], "Helm takes no number that is infinite or undefined.") : value;
  }

  /** In order, so that the last of a repeated key wins, even over one above a merge key. */
  function entries(map: YAMLMap, depth: number): [string, unknown][] {
    return map.items.flatMap(({ key: typed, value }): [string, unknown][] => {
      const key = resolved(typed);
      if (!isScalar(key)) return fail((isNode(key) ? key : map).range?.[0], "A key must be text. Put it in quotes.");
      size += key.source?.length ?? 0;
      // Helm would turn the keys `y` and `on` into "true", which nobody means.
      if (key.source !== "<<" || key.type !== "PLAIN") return [[key.source ?? "", read(value, depth + 1)]];
      return (isSeq(value) ? value.items.toReversed() : [value]).flatMap((source) =>
        isMap(resolved(source))
          ? Object.entries(read(source, depth + 1) as object)
          : fail(key.range?.[0], "A merge key takes a map, or a list of maps."),
      );
    });
  }

  return read(root, 1);
}
