import { join } from "node:path";
import { FEATURES, SETTINGS } from "../../components/plan/features";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";

export const SETTINGS_PAGE = join(PROJECT_ROOT, "docs", "settings.md");

const INTRODUCTION = `# Settings

<!-- Generated from the settings' definitions by \`npm run docs\`. -->

Set one with \`pulumi config set\`, or write it in \`Pulumi.<stack>.yaml\`. Case, stray spaces and the way a list or map is
written make no difference, and an empty value is the same as none:

\`\`\`sh
pulumi config set aks_azure_region "East US 2"
pulumi config set hpcc_user_ip_cidr_list 198.51.100.0/24,203.0.113.9
pulumi config set extra_tags '{"team": "data"}'
pulumi config set --path node_pools.big.role thor
pulumi config set --secret authn_htpasswd < users.htpasswd
\`\`\`

All faults are reported together, before any resource is touched. An unknown key is a fault, and so is a setting under a
near namespace, such as \`hpcc:\`, or outside \`config:\`. In a stack file, quote a value such as \`1.30\` or \`007\` that YAML
would shorten. [Changing a live cluster](changing-a-live-cluster.md) says what an edit of each setting does.

A stack's whole config may take 128 KiB, because Pulumi passes it in one variable. Past that, on Linux, Pulumi fails with
\`E2BIG\` or "argument list too long" before the program starts; \`hpcc-aks plan\` and \`doctor\` name the setting. No value
may be nested more than 100 levels deep, and \`helm_values\` no more than 32.

## Secrets

Any setting can be given with \`--secret\`, and one that holds a URL with a password or a signature is treated as if it were.
Each text and number in it is then encrypted in the state, and shown as \`[secret]\` in diffs, outputs and messages. So is any
other value that happens to contain the same word. Making a setting secret replaces nothing. A value that was deployed in plain text
can stay so in the state and in the next diff, so change it as you make it secret. Anyone who can read the resource in Azure or in the cluster sees it there.

A diff still names a key whose value changes, such as a tag. Apart from that, the settings that say "Set it with \`--secret\`" are hidden wholly, and so are these: ${Object.keys(
  SETTINGS,
)
  .filter((name) => SETTINGS[name].secrecy === "allowed")
  .map((name) => `\`${name}\``)
  .join(", ")}.

Any other decides the names, number or shape of resources, and Pulumi encrypts no name or id. Each run warns of such a
secret. A message of the policy pack may quote the value that breaks its rule.
`;

function row([name, { about, takes, otherwise = "**required**", secrecy }]) {
  const cells = [`\`${name}\``, `${about}${secrecy === "always" ? " Set it with `--secret`." : ""}`, takes, otherwise];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

export function settingsPage(): string {
  const sections = FEATURES.map(({ title, settings }) =>
    [
      `## ${title}`,
      "",
      "| Setting | Meaning | Takes | Default |",
      "| --- | --- | --- | --- |",
      ...Object.entries(settings).map(row),
      "",
    ].join("\n"),
  );
  return [INTRODUCTION, ...sections].join("\n");
}
