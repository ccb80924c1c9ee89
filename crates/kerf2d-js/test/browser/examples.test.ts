// Drives both example pages. With SCREENSHOTS set to a folder, it also photographs them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { context } from "esbuild";
import type { Page } from "playwright-core";

import { VIEW } from "../../examples/level.js";
import { visit } from "../support/browser.js";

// It serves the files as they are.
const server = await context({});
const { port } = await server.serve({ servedir: ".", host: "127.0.0.1", port: 0 });
after(() => server.dispose());

async function waitForCensus(page: Page, rigid: number, soft: number): Promise<void> {
  await page.getByText(`${rigid} rigid bodies, ${soft} soft`, { exact: true }).waitFor();
}

/** The points are in metres. */
async function useTool(page: Page, tool: string, points: [number, number][]): Promise<void> {
  await page.getByLabel(tool).check();
  const canvas = await page.locator("canvas").boundingBox();
  assert.ok(canvas);
  for (const [i, [x, y]] of points.entries()) {
    await page.mouse.move(canvas.x + (canvas.width * x) / VIEW.width, canvas.y + canvas.height * (1 - y / VIEW.height));
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** How many pixels of the canvas, as the page shows it, have the colour of ink. */
async function countInk(page: Page): Promise<number> {
  const picture = await page.locator("canvas").screenshot();
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context?.getImageData(0, 0, image.width, image.height).data.buffer ?? []);
    return pixels.filter((abgr) => abgr === 0xff805a3d).length;
  }, picture.toString("base64"));
}

for (const name of ["canvas", "pixi"]) {
  test(`the ${name} page draws, drops, cuts, undoes, saves and loads`, () =>
    visit(`http://127.0.0.1:${port}/examples/${name}.html`, async (page) => {
      await waitForCensus(page, 9, 1);
      assert.equal(await countInk(page), 0);
      await useTool(page, "Cut", [
        [11.2, 9],
        [10.8, 1],
      ]);
      await waitForCensus(page, 9, 2);
      await useTool(page, "Draw", [
        [18, 9],
        [18.5, 7],
        [20, 6.5],
        [21.5, 7],
        [22, 9],
      ]);
      await waitForCensus(page, 10, 2);
      assert.ok((await countInk(page)) > 500);
      await useTool(page, "Drop", [[7, 7]]);
      await waitForCensus(page, 10, 3);

      const download = page.waitForEvent("download");
      await page.getByRole("button", { name: "Save" }).click();
      const buffer = readFileSync(await (await download).path());
      await page.getByRole("button", { name: "Undo" }).click();
      await waitForCensus(page, 10, 2);

      const load = (bytes: Buffer) =>
        page
          .getByLabel("Load")
          .setInputFiles({ name: "level.world", mimeType: "application/octet-stream", buffer: bytes });
      await load(buffer.subarray(0, 99));
      await page.getByText("it is cut off").waitFor();
      await waitForCensus(page, 10, 2);
      await load(buffer);
      await waitForCensus(page, 10, 3);
      if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    }));
}
