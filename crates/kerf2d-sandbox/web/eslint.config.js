import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["bindgen", "dist", "generated"] },
  js.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  // tsc knows the build script's globals, and the tests mix Node's with the page's.
  { files: ["build.js", "tests/**"], rules: { "no-undef": "off" } },
);
