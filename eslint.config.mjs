import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const SCRIPTS = "components/scripts/*.cjs";
/** A folder of components/ may import those in earlier rows, and none in its own row or a later one. */
const LAYERS = [
  ["util"],
  ["settings"],
  ["nodes"],
  ["chart"],
  ["preflight", "scripts", "state"],
  ["guard", "machine"],
  ["shared"],
  ["capacity"],
  ["vnet"],
  ["storage"],
  ["features"],
  ["aks", "hpcc"],
  ["plan"],
  ["program"],
];
const forbid = (files, regex, message) => ({
  files,
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
});
const WRONG_WAY = "Imports do not run in this direction; see docs/architecture.md.";
const layerRules = LAYERS.flatMap((row, index) =>
  row.flatMap((folder) => {
    const above = [
      ...LAYERS.slice(index)
        .flat()
        .filter((other) => other !== folder),
      "deploy",
      "deployment",
    ].join("|");
    return [1, 2, 3].map((depth) =>
      forbid([`components/${folder}/${"*/".repeat(depth - 1)}*.ts`], `^(\\.\\./){${depth}}(${above})(/|$)`, WRONG_WAY),
    );
  }),
);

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
  ...layerRules,
  forbid(["policy/**/*.ts"], "components/(?!(util|settings|nodes|chart)/)", WRONG_WAY),
  forbid(["rehearsal/**/*.ts"], "/components(/|$)", "The simulator must not share the program's mistakes."),
);
