import js from "@eslint/js";
import globals from "globals";

// A `.js` file runs in a page, and a `.cjs` file runs in Node.
export default [
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
];
