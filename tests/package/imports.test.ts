// The layout that docs/architecture.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect } from "chai";
import ts from "typescript";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";

const MOST_FILES_IN_A_FOLDER = 20;
const MOST_FILES_THAT_NAME_A_FEATURE = 12;

const filesIn = (...folders: string[]) =>
  folders.flatMap((folder) =>
    readdirSync(join(PROJECT_ROOT, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(PROJECT_ROOT, join(entry.parentPath, entry.name))),
  );
const sourcesIn = (...folders: string[]) => filesIn(...folders).filter((file) => file.endsWith(".ts"));
const read = (file: string) => readFileSync(join(PROJECT_ROOT, file), "utf8");

const parsed = new Map<string, ts.SourceFile>();
function parse(file: string) {
  if (!parsed.has(file)) parsed.set(file, ts.createSourceFile(file, read(file), ts.ScriptTarget.Latest));
  return parsed.get(file);
}

/** Our own files by their paths, and packages by their names. */
function resolve(file: string, name: string) {
  if (!name.startsWith(".")) return name;
  const options = { module: ts.ModuleKind.NodeNext };
  const found = ts.resolveModuleName(name, join(PROJECT_ROOT, file), options, ts.sys).resolvedModule;
  return found ? relative(PROJECT_ROOT, found.resolvedFileName) : name;
}

const importsOf = (file: string) =>
  file.endsWith(".ts")
    ? ts.preProcessFile(read(file)).importedFiles.map(({ fileName }) => resolve(file, fileName))
    : [];

/** Without the imports of types alone, which load nothing. */
const loadedBy = (file: string) =>
  file.endsWith(".ts")
    ? parse(file)
        .statements.filter(ts.isImportDeclaration)
        .filter(({ importClause }) => !importClause?.isTypeOnly)
        .map(({ moduleSpecifier }) => resolve(file, (moduleSpecifier as ts.StringLiteral).text))
    : [];

function circlesAmong(edges: Map<string, string[]>): string[] {
  const circles = [];
  const seen = new Set();
  const visit = (node: string, path: string[]) => {
    if (path.includes(node)) circles.push([...path.slice(path.indexOf(node)), node].join(" > "));
    if (seen.has(node)) return;
    seen.add(node);
    for (const next of edges.get(node) ?? []) visit(next, [...path, node]);
  };
  for (const node of edges.keys()) visit(node, []);
  return circles;
}

/** Each chain of imports by which one of the files loads something that matches. */
function chainsTo(pattern: RegExp, files: string[]): string[] {
  const chains = new Map(files.map((file) => [file, file]));
  for (const [file, chain] of chains)
    for (const next of loadedBy(file)) if (!chains.has(next)) chains.set(next, `${chain} > ${next}`);
  return [...chains].filter(([name]) => pattern.test(name)).map(([, chain]) => chain);
}

describe("the source", () => {
  const PRODUCT = ["components", "cli", "policy"];
  const imports = new Map(sourcesIn(...PRODUCT, "rehearsal").map((file) => [file, importsOf(file)]));

  it("has no import circle between files, not even of types", () => {
    expect(circlesAmong(imports)).to.deep.equal([]);
  });

  const WAYS_TO_GROUP = {
    folders: dirname,
    "folders, each with the folders below it": (file: string) => dirname(file).split("/").slice(0, 2).join("/"),
  };
  for (const [title, folderOf] of Object.entries(WAYS_TO_GROUP))
    it(`has no import circle between the product's ${title}, not even of types`, () => {
      const edges = new Map<string, string[]>();
      for (const file of sourcesIn(...PRODUCT)) {
        const others = imports.get(file).filter((each) => imports.has(each) && folderOf(each) !== folderOf(file));
        edges.set(folderOf(file), [...new Set([...(edges.get(folderOf(file)) ?? []), ...others.map(folderOf)])]);
      }
      expect(circlesAmong(edges)).to.deep.equal([]);
    });

  it(`has no folder with more than ${MOST_FILES_IN_A_FOLDER} files of its own`, () => {
    const folders = filesIn(...PRODUCT, "rehearsal", "tests", "tools").map(dirname);
    const crowded = (folder: string) => folders.filter((each) => each === folder).length > MOST_FILES_IN_A_FOLDER;
    expect([...new Set(folders)].filter(crowded)).to.deep.equal([]);
  });

  it("plans with no Pulumi, no files and no network", () => {
    expect(chainsTo(/^@pulumi\/|^node:(fs|https?|net|child_process)/, sourcesIn("components/plan"))).to.deep.equal([]);
  });

  it("runs the command and the Commands' scripts with no Pulumi", () => {
    const scripts = sourcesIn("components").filter((file) => file.includes("/scripts/"));
    expect(chainsTo(/^@pulumi\//, [...sourcesIn("cli"), ...scripts])).to.deep.equal([]);
  });

  // An index of azure-native loads every class of its service, which every preview would pay for.
  it("loads Azure's classes one by one", () => {
    expect(chainsTo(/^@pulumi\/azure-native(\/\w+)?$/, ["components/index.ts"])).to.deep.equal([]);
  });

  it("loads the resources of a feature that is off by default only on demand", () => {
    const onDemand = sourcesIn("components").flatMap((file) =>
      [...read(file).matchAll(/\bload\(\s*"(.+?)"/g)].map(([, name]) => resolve(file, name)),
    );
    expect(onDemand).to.include("components/features/monitoring/telemetry.ts");
    expect(onDemand).to.include("components/features/schedule/workflows.ts");
    expect(chainsTo(new RegExp(`^(${onDemand.join("|")}|tar|ajv)$`), ["components/deployment.ts"])).to.deep.equal([]);
  });

  const FEATURES = {
    backup: /back(up|ing up|s up|ed up)|restic/i,
    // The directory itself, "Microsoft Entra", is not the feature.
    entra: /(?<!Microsoft )entra(?!l|nce)/i,
    ldap: /ldap/i,
    "landing-zones": /landing[ _-]?zone(s|_)|LandingZone(?!Gb)|"zones?"/,
  };
  for (const [feature, words] of Object.entries(FEATURES))
    it(`names ${feature} in at most ${MOST_FILES_THAT_NAME_A_FEATURE} files outside its own folders`, () => {
      const withoutComments = (file: string) => ts.createPrinter({ removeComments: true }).printFile(parse(file));
      const naming = sourcesIn(...PRODUCT).filter(
        (file) => !file.includes(`/${feature}/`) && words.test(withoutComments(file)),
      );
      expect(naming, naming.join(" ")).to.have.length.within(1, MOST_FILES_THAT_NAME_A_FEATURE);
    });
});
