// Checks of this machine, the stack and the sign-in.
import { runTool } from "../../shared/tools";
import { caveatsOf } from "../../stack/config";
import type { Facts } from "./facts";
import { type Finding, findingOf, findingsOf, ok, orOk, warning } from "./finding";

const VERSION_ARGUMENTS = {
  pulumi: ["version"],
  node: ["--version"],
  az: ["version"],
  kubelogin: ["--version"],
};

export async function checkTools(facts: Facts): Promise<readonly Finding[]> {
  const hasCluster = (await facts.wanted("components").catch(() => undefined))?.includes("aks") ?? true;
  const tools = Object.entries(VERSION_ARGUMENTS).filter(([tool]) => hasCluster || tool !== "kubelogin");
  const problems = tools.map(([tool, args]) =>
    findingsOf(() => runTool(tool, args, { env: { PULUMI_SKIP_UPDATE_CHECK: "true" } }).then(() => [])),
  );
  return orOk((await Promise.all(problems)).flat(), `Found ${tools.map(([tool]) => tool).join(", ")}.`);
}

export async function checkStack(facts: Facts): Promise<readonly Finding[]> {
  return [ok(`Pulumi can read the stack ${(await facts.stack()).name}.`)];
}

export async function checkSettings(facts: Facts): Promise<readonly Finding[]> {
  const { diagnostics, config } = await facts.draft();
  const secret = config.inCode ? config.encrypted.join(", ") : "";
  const unseen = [...(secret === "" ? [] : [`Secret, so not checked: ${secret}.`]), ...caveatsOf(config)];
  const problems = [...diagnostics.filter(({ level }) => level !== "info").map(findingOf), ...unseen.map(warning)];
  return orOk(problems, `The ${config.inCode ? "program's " : ""}settings have no fault.`);
}

export async function checkSignIn(facts: Facts): Promise<readonly Finding[]> {
  const { who, subscription } = await facts.signedIn();
  const client = process.env.ARM_CLIENT_ID ?? "";
  const otherIdentity = warning(
    `ARM_CLIENT_ID makes Pulumi sign in as ${client}, but these checks ran as ${who}. Run \`az login\` as that application to check it.`,
  );
  return [
    ok(`Signed in as ${who}, to the subscription ${subscription}.`),
    ...(client === "" || client.toLowerCase() === who.toLowerCase() ? [] : [otherIdentity]),
  ];
}
