// Serves dist/, and plays the sandbox in headless Chromium as a user would.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const DESKTOP = { viewport: { width: 800, height: 560 } };
export const PHONE = { viewport: { width: 360, height: 600 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** A floor at y = 0, with a block from x = 2 to 10 and up to y = 6. */
export const BLOCK = file("block.json", {
  view: { left: -16, right: 16, bottom: -4, top: 16 },
  bodies: [
    { kind: "static", position: [0, -2], shapes: [{ type: "box", size: [40, 4] }] },
    { position: [6, 3], shapes: [{ type: "box", size: [8, 6] }] },
  ],
});

/** It only ends a test that hangs. */
const PATIENCE = 120_000;

const server = createServer(sirv(fileURLToPath(new URL("../dist", import.meta.url))));
let browser;

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
});

after(async () => {
  await browser?.close();
  server.close();
});

export function file(name, contents) {
  const buffer = Buffer.isBuffer(contents) ? contents : Buffer.from(JSON.stringify(contents));
  return { name, mimeType: "application/octet-stream", buffer };
}

/** Runs `play` on a blank page, and then checks that the console and the network stayed clean. */
export async function withPage(device, play, { expectedErrors = /$^/ } = {}) {
  const origin = `http://127.0.0.1:${server.address().port}`;
  const context = await browser.newContext({ ...device, baseURL: origin });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("console", (entry) => {
    // Chromium reports a wrong use of WebGL as a mere warning.
    const isError = entry.type() === "error" || /INVALID_|panic/.test(entry.text());
    if (isError && !expectedErrors.test(entry.text())) faults.push(entry.text());
  });
  context.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
  try {
    await play(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export function withSandbox(device, address, play) {
  return withPage(device, async (page) => {
    await page.goto(address);
    await play(await Player.of(page, device));
  });
}

/** Uses a finger on a touch screen, and else the mouse. Points are in the world, unless they are called pixels. */
export class Player {
  static async of(page, device) {
    const app = await page.evaluateHandle(async () => (await import("./main.js")).started);
    assert.ok(await page.locator("#cover").isHidden(), await page.locator("#message").textContent());
    const touchscreen = device.hasTouch ? await page.context().newCDPSession(page) : undefined;
    return Object.assign(new Player(), { page, app, touchscreen });
  }

  state() {
    return this.app.evaluate((app) => JSON.parse(app.describe()));
  }

  frame() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Waits for frames until the state passes `test`, and gives that state. */
  async until(test) {
    for (const end = Date.now() + PATIENCE; ; await this.frame()) {
      const state = await this.state();
      if (test(state)) return state;
      assert.ok(Date.now() < end, `${test} never held for ${JSON.stringify(state)}`);
    }
  }

  async pixels(...points) {
    const { size, center, pixelsPerMeter } = await this.state();
    return points.map(([x, y]) => [
      size[0] / 2 + (x - center[0]) * pixelsPerMeter,
      size[1] / 2 - (y - center[1]) * pixelsPerMeter,
    ]);
  }

  /** `type` is Start, Move or End, and each finger is at a pixel. */
  touch(type, ...fingers) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    return this.touchscreen.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
  }

  async hold(first, ...pixels) {
    if (this.touchscreen) {
      await this.touch("Start", first);
      for (const pixel of pixels) await this.touch("Move", pixel);
    } else {
      await this.page.mouse.move(...first);
      await this.page.mouse.down();
      for (const pixel of pixels) await this.page.mouse.move(...pixel);
    }
  }

  letGo() {
    return this.touchscreen ? this.touch("End") : this.page.mouse.up();
  }

  async swipe(...points) {
    await this.hold(...(await this.pixels(...points)));
    await this.letGo();
  }

  async press(...buttons) {
    for (const button of buttons) {
      await this.hold((await this.state()).buttons[button]);
      await this.letGo();
    }
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return file(download.suggestedFilename(), await readFile(await download.path()));
  }

  async choose(chosen) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Load")]);
    await chooser.setFiles(chosen);
  }

  /** The file is padded with zeros up to `size`. */
  async drop({ name, buffer }, size = buffer.length) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes, size]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes), new Uint8Array(size - bytes.length)], name));
        return transfer;
      },
      [name, [...buffer], size],
    );
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  /** Pauses, and opens the scene of the block. */
  async openBlock() {
    await this.press("Pause");
    await this.choose(BLOCK);
    return this.until(({ title }) => title === BLOCK.name);
  }

  /** The size of a PNG file, and its colour at each of these CSS pixels. */
  inspect(png, pixels) {
    return this.page.evaluate(
      async ([base64, pixels]) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
        context.drawImage(image, 0, 0);
        const scale = image.width / innerWidth;
        const colors = pixels.map(([x, y]) => context.getImageData(x * scale, y * scale, 1, 1).data.join());
        return { size: [image.width, image.height], colors };
      },
      [png.toString("base64"), pixels],
    );
  }
}
