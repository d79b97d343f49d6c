// Evaluates HCL's constant expressions as OpenTofu does, and refuses any whose result might differ from OpenTofu's.
import { parse, type TFExpressionSyntaxTree } from "@cdktn/hcl2json";

/** The library's own types leave out parentheses and keys, which have an empty `type` and no `meta`. */
export interface HclNode {
  readonly type: string;
  readonly children: readonly HclNode[];
  readonly range: TFExpressionSyntaxTree.CodeRange;
  /** `value` is the node's source text. */
  readonly meta?: { readonly value: string; readonly type?: string; readonly operator?: string };
}

export class Unevaluated extends Error {
  readonly line: number;

  constructor(node: HclNode, message: string) {
    super(message);
    this.line = node.range.start.line;
  }
}

const WRITE_IT_OUT = "Write the value itself.";
const REFUSED: Readonly<Record<string, string>> = {
  function: `Function calls are not allowed in a .tfvars file. ${WRITE_IT_OUT}`,
  for: `A for expression is not evaluated here. ${WRITE_IT_OUT}`,
  conditional: `A conditional expression is not evaluated here. ${WRITE_IT_OUT}`,
};
const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  add: (left, right) => left + right,
  subtract: (left, right) => left - right,
  multiply: (left, right) => left * right,
  divide: (left, right) => (left % right === 0 ? left / right : NaN),
  modulo: (left, right) => left % right,
};

/**
 * No message quotes a value, which may be a password.
 *
 * @param source The parsed text, as bytes, because the nodes' ranges are byte offsets.
 */
export async function evaluate(node: HclNode, source: Buffer): Promise<unknown> {
  const parts = (): Promise<unknown[]> => Promise.all(node.children.map((child) => evaluate(child, source)));
  const written = node.meta?.value ?? "";
  switch (node.type) {
    case "literalValue":
      return node.meta?.type === "number" ? number(node, written) : JSON.parse(written);
    case "template":
      return text(node);
    case "tuple":
      return parts();
    case "object": {
      const pairs = await pairsOf(node.children, source);
      const entries = pairs.map(async ({ key, value }) => [key, await evaluate(value, source)] as const);
      return Object.fromEntries(await Promise.all(entries));
    }
    case "unaryOp":
    case "binaryOp":
      return operate(node, await parts());
    case "scopeTraversal":
      throw new Unevaluated(node, "Variables are not allowed in a .tfvars file. If this is text, quote it.");
    case "":
    case "templateWrap":
      if (node.children.length === 1) return (await parts())[0];
  }
  throw new Unevaluated(node, REFUSED[node.type] ?? `This kind of expression is not evaluated here. ${WRITE_IT_OUT}`);
}

/** An object's children alternate between keys and values. */
export async function pairsOf(
  children: readonly HclNode[],
  source: Buffer,
): Promise<{ key: string; value: HclNode }[]> {
  const pairs = [];
  for (const [index, value] of children.entries()) {
    const keyNode = children[index - 1];
    if (index % 2 === 0 || keyNode === undefined) continue;
    const { start, end } = keyNode.range;
    const key =
      keyNode.children.length === 0 ? source.toString("utf8", start.byte, end.byte) : await evaluate(keyNode, source);
    if (typeof key !== "string" && typeof key !== "number") throw new Unevaluated(keyNode, "A key must be text.");
    pairs.push({ key: String(key), value });
  }
  return pairs;
}

/** OpenTofu keeps far more digits than JavaScript. */
function number(node: HclNode, written: string): number {
  const value = Number(written);
  const digits = written.replace(/e.*|\./gi, "").replace(/^0+|0+$/g, "");
  if (digits.length <= 15 && value <= Number.MAX_SAFE_INTEGER && (value >= 1e-6 || digits === "")) return value;
  throw new Unevaluated(node, "This number would lose digits. Put it in quotes.");
}

function operate(node: HclNode, [left, right]: readonly unknown[]): unknown {
  const operator = node.meta?.operator ?? "";
  if (operator === "logicalNot" && typeof left === "boolean") return !left;
  if (operator === "negate" && typeof left === "number") return 0 - left;
  if (Number.isSafeInteger(left) && Number.isSafeInteger(right)) {
    const result = ARITHMETIC[operator]?.(left as number, right as number);
    if (result !== undefined && Number.isSafeInteger(result)) return result + 0;
  }
  throw new Unevaluated(node, `Of operators, only arithmetic on whole numbers is evaluated here. ${WRITE_IT_OUT}`);
}

/** The tree holds a string's source, so the parser is asked again to undo its escapes and indentation. */
async function text(node: HclNode): Promise<string> {
  const isPlain = ({ type, meta }: HclNode): boolean =>
    type === "literalValue" ? meta?.type === "string" : type === "template" && !/[$%]/.test(meta?.value ?? "$");
  if (!node.children.every(isPlain)) {
    throw new Unevaluated(
      node,
      "A template that computes part of its text is not evaluated here. Write the text itself, with $${ for ${ and %%{ for %{.",
    );
  }
  const { text: escaped } = (await parse("text", `text = ${node.meta?.value ?? ""}\n`)) as { text: string };
  return escaped.replace(/([$%])\1\{/g, "$1{");
}
