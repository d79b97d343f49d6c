import { installedImages } from "../../rehearsal/pods/images";
import type { Terminal } from "../docs/terminal";
import { foldersOf } from "../engine/backups";
import { Stack } from "../engine/stack";
import { terminalWithEcl } from "./ecl-terminal";
import { describeWithHpcc } from "./support";

describeWithHpcc("real HPCC, used as the how-to pages say", () => {
  let stack: Stack;
  let terminal: Terminal;
  before(async () => {
    stack = await Stack.open({}, undefined, installedImages());
    await stack.up();
    await stack.rehearsal.awaitPods();
    terminal = await terminalWithEcl(
      stack,
      `azcopy() {
        [ "$AZCOPY_AUTO_LOGIN_TYPE" = AZCLI ]
        [[ $3 == https://*.file.core.windows.net/inbox ]]
        cp "$4" "$2" inbox/
      }`,
    );
  });
  after(() => stack?.close());

  it("runs a first job", () => terminal.follow("first-job.md#from-a-terminal"));

  it("publishes a query, and answers it", () => terminal.follow("first-job.md#a-query"));

  it("uploads a file, sprays it and reads it", async () => {
    await terminal.follow("loading-data.md#1-upload-a-file");
    await terminal.follow("loading-data.md#2-spray-it");
    await terminal.follow("loading-data.md#3-read-it-in-ecl");
  });

  it("sprays and reads a folder that was copied to a new landing zone", async () => {
    await terminal.follow("loading-data.md#add-a-landing-zone");
    await terminal.run(`ln -s "${(await foldersOf(stack, "inbox"))[0]}" inbox`);
    await terminal.follow("loading-data.md#copy-spray-and-read");
  });
});
