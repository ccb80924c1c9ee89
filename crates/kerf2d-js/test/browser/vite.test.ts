import assert from "node:assert/strict";
import { test } from "node:test";

import { build, createServer, type InlineConfig, preview } from "vite";

import { visit } from "../support/browser.js";
import { EXAMPLES, makeProject, PRINTED } from "../support/project.js";

const root = makeProject({
  "index.html": '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  "main.js": `${EXAMPLES[0]}\ndocument.body.textContent = "It ran";`,
});
const local = { host: "127.0.0.1", port: 0 };
const config: InlineConfig = { root, configFile: false, logLevel: "warn", server: local, preview: local };

async function assertPrints(url: string | undefined): Promise<void> {
  assert.ok(url);
  await visit(url, async (page, logs) => {
    await page.getByText("It ran").waitFor();
    assert.deepEqual(logs, PRINTED);
  });
}

test("the README's example runs under Vite's development server, with no configuration", async (context) => {
  const server = await createServer(config);
  context.after(() => server.close());
  await server.listen();
  await assertPrints(server.resolvedUrls?.local[0]);
});

test("it runs when Vite has built it", async (context) => {
  await build(config);
  const server = await preview(config);
  context.after(() => server.close());
  await assertPrints(server.resolvedUrls?.local[0]);
});
