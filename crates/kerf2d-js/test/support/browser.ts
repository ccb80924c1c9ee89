// Headless Chromium, from PATH or from the variable CHROMIUM.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium, type Page } from "playwright-core";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser of its family");

const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
after(() => browser.close());

/** Fails if the page has an error, or asks for anything from another origin. `logs` has what it prints. */
export async function visit(url: string, drive: (page: Page, logs: string[]) => Promise<void>): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1000, height: 720 } });
  page.setDefaultTimeout(120_000);
  const [logs, errors]: string[][] = [[], []];
  page.on("console", (message) => ({ log: logs, error: errors })[message.type() as string]?.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => {
    if (![new URL(url).origin, "null"].includes(new URL(request.url()).origin)) errors.push(request.url());
  });
  try {
    await page.goto(url);
    await drive(page, logs);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}
