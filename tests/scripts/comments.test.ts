import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import type { Plugin } from "esbuild";
import { podScript } from "../../components/scripts/files";
import STORED from "../../components/scripts/stored.json";
import { bundleStoredScripts } from "../../tools/bundles";
import { useLoopback } from "./support";

const COMPONENTS = join(__dirname, "..", "..", "components");

describe("the delete steps that the state holds", () => {
  it("are bundled from today's source; if not, run `npm run bundle`", async () => {
    expect(await bundleStoredScripts()).to.deep.equal({ ...STORED });
  });

  it("stay the same when comments are edited", async () => {
    let edited = 0;
    const editComments: Plugin = {
      name: "edit-comments",
      setup: (build) =>
        build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
          const text = readFileSync(path, "utf8").replace(
            /^ *(\/\/|\/\*\*) /gm,
            (start) => `${start}Edit ${++edited}. `,
          );
          return { contents: `// A new first line.\n${text}`, loader: "ts" };
        }),
    };
    expect(await bundleStoredScripts([editComments])).to.deep.equal(await bundleStoredScripts());
    expect(edited).to.be.above(20);
  });
});

describe("the scripts that run in pods", () => {
  const loopback = useLoopback();

  it("stay the same when comments are edited, and in a checkout with CRLF", () => {
    const files = readdirSync(COMPONENTS, { recursive: true, encoding: "utf8" }).filter((file) =>
      /\.(sh|awk|jq)$/.test(file),
    );
    expect(files.length).to.be.above(0);
    for (const file of files.map((name) => join(COMPONENTS, name))) {
      // This also reaches a comment at the end of a line of code, which podScript does not remove.
      const text = readFileSync(file, "utf8").replace(/(^|\s)# /gm, "$1# Edited. ");
      const edited = loopback.file(`# A new first line.\n\n${text}`.replaceAll("\n", "\r\n"));
      expect(podScript(edited), file).to.equal(podScript(file));
    }
  });
});
