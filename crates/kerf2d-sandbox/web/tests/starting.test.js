import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, Player, withPage } from "./driver.js";

async function assertStopsWith(page, words) {
  await page.getByRole("alert").getByText(words).waitFor();
  assert.ok(await page.getByRole("progressbar").isHidden());
}

test("the page shows that it is loading until the sandbox runs", () =>
  withPage(DESKTOP, async (page) => {
    let arrive;
    const arrival = new Promise((resolve) => (arrive = resolve));
    await page.route("**/*.wasm", (route) => arrival.then(() => route.continue()));
    await Promise.all([page.waitForRequest("**/*.wasm"), page.goto("/", { waitUntil: "commit" })]);
    assert.ok(await page.getByRole("progressbar").isVisible());
    assert.ok(await page.getByText("Loading").isVisible());
    arrive();
    assert.equal((await (await Player.of(page, DESKTOP)).state()).title, "Playground");
  }));

for (const [feature, remove] of [
  ["WebGL", () => (HTMLCanvasElement.prototype.getContext = () => null)],
  ["WebAssembly SIMD", () => (WebAssembly.validate = (bytes) => !bytes.includes(0x7b))],
  ["WebAssembly", () => delete window.WebAssembly],
]) {
  test(`the page says so if ${feature} is missing`, () =>
    withPage(DESKTOP, async (page) => {
      await page.addInitScript(remove);
      await page.goto("/");
      await assertStopsWith(page, `needs ${feature},`);
    }));
}

for (const name of ["sandbox_bg.wasm", "main.js"]) {
  test(`the page says so if ${name} does not arrive`, () => {
    const play = async (page) => {
      await page.route(`**/${name}`, (route) => route.fulfill({ status: 404 }));
      await page.goto("/");
      await assertStopsWith(page, "could not be loaded");
    };
    return withPage(DESKTOP, play, { expectedErrors: /404/ });
  });
}

test("the world can still be saved once WebGL has been lost", () =>
  withPage(DESKTOP, async (page) => {
    await page.goto("/");
    const player = await Player.of(page, DESKTOP);
    const { hash } = await player.openBlock();
    await page.locator("canvas").evaluate((canvas) => {
      canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext();
    });
    await assertStopsWith(page, "has taken WebGL away");
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button").click()]);

    await page.reload();
    const again = await Player.of(page, DESKTOP);
    await again.press("Pause");
    await again.choose(await download.path());
    assert.equal((await again.until(({ title }) => title !== "Playground")).hash, hash);
  }));
