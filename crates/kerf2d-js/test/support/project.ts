// A new project outside the checkout, with the packed package installed in it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

/** The `js` blocks of the README. The first is a whole program. */
export const EXAMPLES = [...readFileSync("README.md", "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(
  (block) => block[1],
);

/** What the comments beside the first one's calls of `console.log` say that they print. */
export const PRINTED = [...EXAMPLES[0].matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((line) => line[1]);
assert.ok(PRINTED.length > 0);

/** Returns its folder, which is removed when the tests end. */
export function makeProject(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "kerf2d-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries({ "package.json": '{ "type": "module" }', ...files })) {
    writeFileSync(join(folder, name), text);
  }
  const npm = (cwd: string, ...words: string[]) => execFileSync("npm", words, { cwd, encoding: "utf8", stdio: "pipe" });
  // `dist` has just been built, and other tests are reading it.
  const tarball = npm(".", "pack", "--ignore-scripts", "--pack-destination", folder).trim();
  npm(folder, "install", "--offline", "--no-audit", `./${tarball}`);
  return folder;
}
