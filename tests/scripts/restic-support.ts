// A folder laid out as restic's pod is, and Dali's files as HPCC-Platform's dali/base/dasds.cpp writes them.
import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { resticScripts } from "../../components/features/backup/script-files";
import { BUSYBOX_COMMANDS, jqFiles } from "../../rehearsal/pods/images";
import { type Finished, type RunOptions, runProcess } from "../../rehearsal/run-process";
import { findTool, onPath } from "../../rehearsal/tools";

export type Files = Record<string, string | Buffer>;

/** Root reads every file, whatever its mode. */
const USER = process.getuid?.() === 0 ? { uid: 10000, gid: 10001 } : undefined;

export class Pod {
  readonly root = mkdtempSync(join(tmpdir(), "hpcc-aks-restic-"));
  readonly env: Record<string, string> = {
    PATH: this.path("bin"),
    RESTIC_REPOSITORY: this.path("repository"),
    RESTIC_PASSWORD: "right",
    RESTIC_CACHE_DIR: this.path("scratch/cache"),
    HPCC_VERSION: "10.6.12",
    DATA_ACCOUNTS: "1",
    KEEP_DAYS: "30",
    GRACE_SECONDS: "2",
    TZ: "UTC",
  };

  constructor() {
    this.write("scripts", resticScripts());
    for (const folder of ["bin", "lib", "scratch", "planes/dali"]) mkdirSync(this.path(folder), { recursive: true });
    const [busybox] = onPath("busybox");
    for (const name of BUSYBOX_COMMANDS) symlinkSync(busybox ?? onPath(name)[0], this.path("bin", name));
    // Copies, since the pod's user may have no way into the checkout.
    const restic = findTool("restic");
    if (restic) copyFileSync(restic, this.path("bin/real-restic"));
    this.wrapRestic();
    if (findTool("jq")) for (const [path, source] of Object.entries(jqFiles())) copyFileSync(source, this.path(path));
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  write(folder: string, files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(folder, name)), { recursive: true });
      writeFileSync(this.path(folder, name), content);
    }
  }

  /** Puts shell text in restic's place, for every script. It calls the real one as `real-restic`. */
  wrapRestic(text = 'exec real-restic "$@"'): void {
    writeFileSync(this.path("bin/restic"), `#!${this.path("bin/sh")}\n${text}\n`, { mode: 0o755 });
  }

  empty(folder: string): void {
    if (!USER && existsSync(this.path(folder))) execFileSync("chmod", ["-R", "u+rwX", this.path(folder)]);
    rmSync(this.path(folder), { recursive: true, force: true });
    mkdirSync(this.path(folder), { recursive: true });
  }

  /** As a new pod finds it: nothing in the scratch folder, and every file its user's. */
  renew(): void {
    this.empty("scratch");
    if (USER) execFileSync("chown", ["-hR", "--from=0", `${USER.uid}:${USER.gid}`, this.root]);
  }

  exec([command, ...args]: readonly string[], options: RunOptions = {}): Promise<Finished> {
    return runProcess(command, args, { cwd: this.root, ...USER, ...options, env: { ...this.env, ...options.env } });
  }

  run(command: readonly string[], options?: RunOptions): Promise<Finished> {
    this.renew();
    return this.exec(command, options);
  }

  remove(): void {
    this.empty(".");
    rmSync(this.root, { recursive: true });
  }
}

/** A script, after shell text that may stand in for its commands. Functions, since a BusyBox may ignore the PATH. */
export function script(name: string, args: readonly string[] = [], prelude = ""): string[] {
  return ["sh", "-c", `${prelude}\n. "$0"`, `scripts/${name}`, ...args];
}

export function store(workunits: readonly string[], rest = ""): string {
  const nodes = workunits.map((name) => `<${name} state="completed"><Query><Text>1;</Text></Query></${name}>`);
  return `<SDS><WorkUnits>${nodes.join("")}</WorkUnits>${rest}</SDS>`;
}

export function delta(path: string, changes: string): string {
  return `<Header path="${path}">\n  <Delta>\n    <T>\n     ${changes}\n    </T>\n  </Delta>\n</Header>`;
}

export const added = (name: string): string => delta("/WorkUnits[1]", `<T name="${name}" new="1"/>`);

const DATA = "/var/lib/HPCCSystems/hpcc-data";

/** The attributes of a logical file `a::NAME` of two parts and of its <Attr>, as Thor 10.6.12 publishes them. */
function attributesOf(name: string, bytes: number, folder = "a"): string[] {
  return [
    `directory="${DATA}/${folder}"\n group="data"\n modified="2026-01-01T00:00:00"\n name="${name}"\n numparts="2"\n partmask="${name}._$P$_of_2"`,
    `flags="1" kind="flat" lfnHash="-579982754" owner="jdoe" recordCount="100" size="${bytes}" workunit="W1"`,
  ];
}

export function fileInStore(name: string, bytes: number, folder?: string): string {
  const [own, more] = attributesOf(name, bytes, folder);
  const layout =
    '<_rtlType xsi:type="SOAP-ENC:base64">Ufwxykqxqq7eEgAAAAEBAAAEDQBAAAQBbgAAAQEAAA==</_rtlType><ECL>{ unsigned4 n };</ECL>';
  const parts = `<Cluster mapFlags="128" name="data"/><Parts xsi:type="SOAP-ENC:base64">${"A".repeat(120)}</Parts>`;
  return `<File ${own}><ClusterLock/><OrigName>a::${name}</OrigName><Attr ${more}>${layout}</Attr>${parts}</File>`;
}

/** The changes that a log records when a file is published in, or deleted from, the first scope. */
export function published(name: string, bytes: number): string {
  const [own, more] = attributesOf(name, bytes);
  return delta("/Files[1]/Scope[1]", `<T name="File" new="1"><AC ${own}/><T name="Attr" new="1"><AC ${more}/></T></T>`);
}
export const deleted = (place: number): string => delta("/Files[1]/Scope[1]", `<D name="File" pos="${place}"/>`);

/** The two parts of `a::NAME`, by their paths on one data account. */
export const partsOf = (name: string, content: string): Files =>
  Object.fromEntries([1, 2].map((part) => [`a/${part}/${name}._${part}_of_2`, content]));

const HEADER_LENGTH = 50;

export function log(...deltas: string[]): string {
  const size = (HEADER_LENGTH + Buffer.byteLength(deltas.join(""))).toString(16).toUpperCase().padStart(16, "0");
  return `<CRC>0123456789</CRC><SIZE>${size}</SIZE>${deltas.join("")}`;
}

/** The workunits that Dali would load from a folder. With no store for the pointer, it starts empty. */
export function loaded(folder: string, pointer: string): string[] {
  const edition = pointer.replace(/^store\.0?/, "");
  const text = ["sds", "det", "inc"]
    .map((part) => join(folder, `dali${part}${edition}.xml`))
    .map((file) => (existsSync(file) ? readFileSync(file, "utf8") : ""))
    .join("");
  return [...text.matchAll(/(?<=<|name=")W\d+/g)].map(([name]) => name);
}

/** Changes Dali's folder one file operation at a time, in the order of Dali and its coalescer. */
export class StandInDali {
  /** The workunits that are committed. */
  readonly workunits: string[] = [];
  private edition = 0;

  constructor(private readonly folder: string) {
    writeFileSync(join(folder, "store.0"), "");
    Array.from(this.append());
  }

  private file(part: string, edition = this.edition): string {
    return join(this.folder, `dali${part}${edition || ""}.xml`);
  }

  private *append(): Generator<void> {
    const [file, name] = [this.file("inc"), `W${this.workunits.length + 1}`];
    if (!existsSync(file)) yield writeFileSync(file, log().replace(/\d/g, "0"));
    yield writeFileSync(file, added(name).slice(0, -25), { flag: "a" });
    writeFileSync(file, added(name).slice(-25), { flag: "a" });
    const header = log(readFileSync(file, "utf8").slice(HEADER_LENGTH)).slice(0, HEADER_LENGTH);
    writeFileSync(file, header, { flag: "r+" });
    this.workunits.push(name);
    yield;
  }

  /** The coalescer's save, during which Dali goes on writing. */
  *save(): Generator<void> {
    yield* this.append();
    const saved = store(this.workunits);
    yield renameSync(this.file("inc"), this.file("det"));
    yield* this.append();
    const next = this.edition + 1;
    yield writeFileSync(this.file("sds", next), saved);
    yield renameSync(this.file("inc"), this.file("inc", next));
    yield rmSync(join(this.folder, `store.${this.edition}`));
    yield writeFileSync(join(this.folder, `store.${next}`), "checksum");
    // Dali keeps ten editions, and may be told to keep one.
    for (const part of ["sds", "det"]) rmSync(this.file(part), { force: true });
    this.edition = next;
    yield;
  }
}

export const DALI: Files = {
  "store.2": "checksum",
  "dalisds2.xml": store(["W1", "W2"], '<Files><Scope name="a"><File name="b"/></Scope></Files>'),
  "daliinc2.xml": log(added("W3")),
  "dalicoven.xml": "<Coven/>",
  "dalisds_1.bv2": "a large value",
};

export const pointers = (folder: string): string[] => readdirSync(folder).filter((name) => name.startsWith("store."));

export function succeeded({ code, output, stdout }: Finished): string {
  expect(code, output).to.equal(0);
  return stdout;
}

export function resultOf(finished: Finished): string {
  const results = succeeded(finished).match(/(?<=^result ).*/gm);
  expect(results).to.have.length(1);
  return results[0];
}

export function expectFailure({ code, output }: Finished, wanted: number, message: string): void {
  expect(output).to.include(message);
  expect(output).not.to.match(/^result /m);
  expect(code, output).to.equal(wanted);
}
