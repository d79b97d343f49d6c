// The one guard. It finds the holdings that an update would lose, and says whether the update may go on.
import { shortHash } from "../util/digest";
import { givesWay, type Holding, type Loss, type Support } from "./holding";

const CODE_LENGTH = 10;

export interface Terms {
  /** The codes that the user has given. */
  readonly confirmed: string;
  /** The command that gives a code. */
  readonly howToConfirm: (code: string) => string;
  /** The setting that keeps the data, if one does. */
  readonly dataKeptBy?: string;
  /** How to get past Pulumi's protection of these resources. */
  readonly howToUnprotect: (urns: readonly string[]) => string;
  /** What the message calls a setting. Undefined if a preview does not know its value, which is then not judged. */
  readonly nameOf: (setting: string) => string | undefined;
  readonly mayShow: (setting: string) => boolean;
}

export interface Verdict {
  /** Why the update must not go on. */
  readonly refusal?: string;
  /** Whether a code would lift the refusal. */
  readonly takesCode: boolean;
  readonly warnings: readonly string[];
}

type Explained = Loss & { readonly edits: readonly string[] };

function describeEdit(setting: string, support: Support, { nameOf, mayShow }: Terms): string[] {
  const name = nameOf(setting);
  if (name === undefined || !givesWay(support)) return [];
  return [typeof support === "boolean" || !mayShow(setting) ? name : `${name} (${support.join(" to ")})`];
}

async function findLosses(holdings: readonly Holding[], terms: Terms): Promise<Explained[]> {
  const editsBehind = ({ restsOn = {}, inside = [] }: Holding): string[] => [
    ...Object.entries(restsOn).flatMap(([setting, support]) => describeEdit(setting, support, terms)),
    ...holdings.filter(({ name }) => name !== undefined && inside.includes(name)).flatMap(editsBehind),
  ];
  const losses = holdings.map(async (holding) => {
    const edits = [...new Set(editsBehind(holding))];
    if (edits.length === 0) return [];
    const loss = typeof holding.loss === "function" ? await holding.loss() : holding.loss;
    return loss ? [{ ...loss, edits }] : [];
  });
  return (await Promise.all(losses)).flat();
}

/** A resource that is made again has another time of creation, so a code that comes back with an old file allows nothing. */
function codeFor(losses: readonly Loss[]): string {
  const ids = losses.map(({ id, resource, what }) => id ?? `${what} ${resource?.created ?? ""}`);
  // The word keeps YAML from reading the code as a number.
  return `ok-${shortHash(JSON.stringify(ids.sort()), CODE_LENGTH)}`;
}

function sentence({ what, edits, remedy }: Explained): string {
  return `${what}. The cause is ${edits.join(", and ")}.${remedy === undefined ? "" : ` ${remedy}`}`;
}

function refusal(heading: string, losses: readonly Explained[], ...remedy: string[]): string {
  return [`${heading} Nothing was changed.`, ...losses.map((loss) => `  - It ${sentence(loss)}`), ...remedy].join("\n");
}

export async function judge(holdings: readonly Holding[], terms: Terms): Promise<Verdict> {
  const losses = await findLosses(holdings, terms);
  const refuse = (takesCode: boolean, ...parts: Parameters<typeof refusal>): Verdict => ({
    refusal: refusal(...parts),
    takesCode,
    warnings: [],
  });

  const { dataKeptBy } = terms;
  const data = losses.filter(({ harm }) => harm === "data");
  if (dataKeptBy !== undefined && data.length > 0)
    return refuse(
      false,
      `This update would lose data, which no code allows while ${dataKeptBy} is true.`,
      data,
      `Take the edit back, or make it in a new stack. To give the data up, first deploy ${dataKeptBy} as false, with no other edit.`,
    );

  // The engine would refuse these too, but only after it had made the update's other changes.
  const held = losses.filter(({ resource }) => resource?.protect === true);
  const urns = held.flatMap(({ resource }) => resource?.urn ?? []);
  if (held.length > 0)
    return refuse(false, "This update would remove what Pulumi protects.", held, terms.howToUnprotect(urns));

  const grave = losses.filter(({ harm }) => harm === "data" || harm === "consent");
  const code = codeFor(grave);
  if (grave.length > 0 && !terms.confirmed.toLowerCase().includes(code))
    return refuse(
      true,
      "This update needs your consent.",
      grave,
      "Take the edit back. Or, to accept exactly these losses, run this and deploy again:",
      `  ${terms.howToConfirm(code)}`,
    );

  const confirmed = grave.map(({ what }) => `As confirmed, this update ${what}.`);
  const notices = losses.filter(({ harm }) => harm === "notice").map((loss) => `This update ${sentence(loss)}`);
  return { takesCode: false, warnings: [...confirmed, ...notices] };
}
