import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { endingOf } from "../../components/scripts/jobs";
import { servicesOf } from "../../rehearsal/hpcc/esp";
import { installedImages } from "../../rehearsal/pods/images";
import { waitFor } from "../../rehearsal/wait";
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

  it("exports a file", async () => {
    await terminal.follow("everyday-jobs.md#exporting-a-file");
    const [zone] = await foldersOf(stack, "mydropzone");
    expect(readFileSync(join(zone, "squares.csv"), "utf8")).to.equal("1,1\n2,4\n3,9\n");
  });

  it("runs a job on a schedule", async () => {
    await terminal.follow("everyday-jobs.md#running-a-job-on-a-schedule");
    const { eclWatch } = await servicesOf(stack.rehearsal);
    const isIn = (state: string) => async () => {
      await sleep(1000);
      const { Workunits } = await eclWatch.call("WsWorkunits/WUQuery", { Cluster: "hthor" });
      return Workunits?.ECLWorkunit[0].State === state;
    };
    await waitFor("the job to wait for its time", isIn("wait"), 120);
    await waitFor("its second run to end it", isIn("completed"), 240);
    // Its Kubernetes Job ends some seconds later, and until then the guard refuses the next page's update.
    const api = await stack.rehearsal.kubernetes();
    const jobs = () => api.list("/apis/batch/v1/namespaces/hpcc/jobs");
    await waitFor("its Kubernetes Job to end", async () => (await jobs()).every(endingOf));
  });

  it("calls a program", () => terminal.follow("everyday-jobs.md#calling-a-program"));

  it("publishes a query, and answers it", () => terminal.follow("first-job.md#a-query"));

  it("uploads a file, sprays it and reads it", async () => {
    await terminal.follow("loading-data.md#1-upload-a-file");
    await terminal.follow("loading-data.md#2-spray-it");
    await terminal.follow("loading-data.md#3-read-it-in-ecl");
  });

  it("sprays and reads a folder that was copied to a new landing zone", async () => {
    await terminal.follow("loading-data.md#add-a-landing-zone");
    // The page says to wait: Dali is not restarted, and a kubelet refreshes its ConfigMap once a minute.
    await sleep(90_000);
    await terminal.run(`ln -s "${(await foldersOf(stack, "inbox"))[0]}" inbox`);
    await terminal.follow("loading-data.md#copy-spray-and-read");
  });
});
