import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const COMPONENTS = ["vnet", "storage", "aks", "hpcc"];
const SCRIPTS = "components/scripts/*.cjs";
const PULUMI = { group: ["@pulumi/*"], message: "This code runs without Pulumi." };
const MACHINE = {
  group: ["node:fs", "node:fs/*", "node:http", "node:https", "node:net", "node:child_process"],
  allowTypeImports: true,
  message: "Only components/machine, program and scripts touch files or the network.",
};
const folders = (names) => ({
  regex: `^\\.\\./(\\.\\./)*(components/)?(${names.join("|")})(/|$)`,
  message: "Imports do not run in this direction; see docs/architecture.md.",
});
const forbid = (files, ...patterns) => ({
  files,
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

export default defineConfig(
  { ignores: ["dist", ".tools", ".rehearsal", "tests/fixtures"] },
  js.configs.recommended,
  {
    files: ["index.ts", "{components,cli,policy,rehearsal}/**/*.ts", SCRIPTS],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { project: ["tsconfig.json", "rehearsal/tsconfig.json"], tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  { files: ["{tests,tools}/**/*.ts"], extends: [typescript.configs.recommended] },
  // TypeScript checks the names in these, and JSDoc gives their types.
  { files: ["**/*.cjs"], languageOptions: { sourceType: "commonjs" }, rules: { "no-undef": "off" } },
  {
    files: [SCRIPTS],
    rules: {
      "@typescript-eslint/explicit-function-return-type": "off",
      "@typescript-eslint/no-require-imports": ["error", { allow: ["^node:"] }],
    },
  },
  forbid(
    ["components/model/**/*.ts"],
    PULUMI,
    MACHINE,
    folders([...COMPONENTS, "shared", "program", "deploy", "machine", "scripts"]),
  ),
  forbid(
    ["components/{machine,scripts}/**", "cli/**"],
    PULUMI,
    folders([...COMPONENTS, "shared", "program", "deploy"]),
  ),
  forbid(["components/shared/**"], MACHINE, folders([...COMPONENTS, "program", "deploy", "machine"])),
  ...COMPONENTS.map((name) =>
    forbid(
      [`components/${name}/**`],
      MACHINE,
      folders([...COMPONENTS.filter((other) => other !== name), "program", "deploy", "machine"]),
    ),
  ),
  forbid(["policy/**/*.ts"], folders([...COMPONENTS, "shared", "program", "deploy", "machine", "scripts"])),
  forbid(["rehearsal/**/*.ts"], {
    group: ["**/components/**"],
    message: "The simulator must not share the program's mistakes.",
  }),
);
