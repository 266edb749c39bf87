import js from "@eslint/js";
import globals from "globals";

const WORKERS = ["web/worker.js", "web/practice/{judge-worker,sandbox}.js", "web/practice/solution/*.js"];
const NODE = ["eslint.config.mjs", "web/pack.js", "drivers/javascript/driver.mjs"];
/** These run anywhere, so they get only the language's own globals. */
const PORTABLE = ["drivers/javascript/solution.mjs", "src/*/show/starters/*.js"];

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: [...WORKERS, ...NODE, ...PORTABLE], languageOptions: { globals: globals.browser } },
  { files: WORKERS, languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
  { files: NODE, languageOptions: { globals: globals.nodeBuiltin } },
  // The code that the editor starts with is yet to be filled in.
  { files: ["src/*/show/starters/*.js"], rules: { "no-unused-vars": "off" } },
];
