import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { BLOCK, DESKTOP, PHONE, file, withSandbox } from "./driver.js";

const PAPER = "247,242,232,255";
const INK = "38,43,64,255";

/** Drawing in software is slow, so the long tests have few pixels. */
const coarse = (device) => ({ ...device, deviceScaleFactor: 1 });

/** For each tool, a gesture on the block, and how many rigid and soft bodies there are after it. */
const GESTURES = {
  Draw: [[[-12, 8], [-8, 10], [-4, 8]], 3, 0],
  Fill: [[[-12, 6], [-4, 6], [-8, 12]], 3, 0],
  Jelly: [[[-8, 8]], 2, 1],
  Wheel: [[[-8, 8], [-5, 8]], 2, 1],
  Drag: [[[6, 3], [0, 9]], 2, 0],
  Pin: [[[6, 3], [6, 11]], 2, 0],
  Slice: [[[-2, 3], [13, 3]], 3, 0],
  Shatter: [[[6, 3]], 17, 0],
  Carve: [[[-2, 3], [13, 3]], 3, 0],
  Erase: [[[6, 3]], 1, 0],
  Soften: [[[6, 3]], 1, 1],
  Dent: [[[6, 5]], 1, 1],
  Glue: [[[6, 3], [6, -2]], 1, 0],
  Mend: [[[6, 5], [6, 10]], 2, 0],
  Scale: [[[6, 3], [9, 3]], 2, 0],
};

for (const [hand, device] of [["the mouse", DESKTOP], ["a finger", PHONE]]) {
  test(`every tool works with ${hand}, and undo takes it back`, () =>
    withSandbox(coarse(device), "/", async (player) => {
      const before = await player.openBlock();
      const world = ({ title, hash, mass, joints }) => ({ title, hash, mass, joints });
      const tools = Object.keys(before.buttons).flatMap((name) => name.match(/^Choose\((\w+)\)$/)?.[1] ?? []);
      assert.deepEqual(tools.sort(), [...Object.keys(GESTURES), "Harden"].sort());
      for (const [tool, [points, bodies, softBodies]] of Object.entries(GESTURES)) {
        await player.press(`Choose(${tool})`);
        await player.swipe(...points);
        const after = await player.state();
        assert.deepEqual([after.tool, after.bodies, after.softBodies, after.notice], [tool, bodies, softBodies, null]);
        // A drag moves nothing during a pause. The next test lifts the block.
        if (tool !== "Drag") assert.notDeepEqual(world(after), world(before), tool);
        if (tool === "Soften") {
          await player.press("Choose(Harden)");
          await player.swipe([6, 3]);
          assert.equal((await player.state()).softBodies, 0);
          await player.press("Undo");
        }
        await player.press("Undo");
        assert.deepEqual(world(await player.state()), world(before), tool);
      }
    }));

  test(`with ${hand}, ink falls and is cut, the world is saved and loaded, and a block is lifted`, () =>
    withSandbox(device, "/", async (player) => {
      await player.openBlock();
      await player.swipe([-13, 5], [-8, 5], [-3, 5]);
      const places = await player.pixels([-8, 5], [-8, 0.3]);
      const drawn = await player.download("Screenshot");
      const { size, colors } = await player.inspect(drawn.buffer, places);
      const { viewport, deviceScaleFactor = 1 } = device;
      assert.equal(drawn.name, "sandbox-1.png");
      assert.deepEqual(size, [viewport.width * deviceScaleFactor, viewport.height * deviceScaleFactor]);
      assert.deepEqual(colors.map((color) => color === PAPER), [false, true]);

      await player.press("Pause");
      await player.until(({ steps }) => steps > 90);
      await player.press("Pause");
      const fallen = await player.inspect(await player.page.screenshot(), places);
      assert.deepEqual(fallen.colors.map((color) => color === PAPER), [true, false]);

      await player.press("Choose(Slice)");
      await player.swipe([-8, 4], [-8, -2]);
      const cut = await player.state();
      assert.equal(cut.bodies, 4);
      const saved = await player.download("Save");
      assert.equal(saved.name, "sandbox.kerf");
      await player.press("Undo");
      assert.equal((await player.state()).bodies, 3);
      await player.choose(saved);
      const loaded = await player.until(({ bodies }) => bodies === 4);
      assert.deepEqual([loaded.hash, loaded.steps], [cut.hash, cut.steps]);

      const lift = await player.pixels([6, 1], [6, 10]);
      await player.press("Choose(Drag)");
      await player.hold(...(await player.pixels([6, 3], [6, 10])));
      await player.page.keyboard.press("Space");
      await player.until(({ steps }) => steps > cut.steps + 30);
      const lifted = await player.inspect(await player.page.screenshot(), lift);
      assert.deepEqual(lifted.colors.map((color) => color === PAPER), [true, false]);
    }));
}

test("a dropped file is opened, and a bad one gives its cause and leaves the world", () =>
  withSandbox(DESKTOP, "/#cut", async (player) => {
    await player.page.keyboard.press("Space");
    const { hash } = await player.state();
    const saved = await player.download("Save");
    await player.drop({ ...BLOCK, name: "<b>блок é.json" });
    await player.page.waitForFunction(() => document.title.startsWith("<b>блок é.json") && location.hash === "");
    await player.drop(saved);
    assert.equal((await player.until(({ title }) => title === "Cut")).hash, hash);

    const half = file("half.kerf", saved.buffer.subarray(0, saved.buffer.length / 2));
    for (const [open, cause] of [
      [() => player.choose(half), "half.kerf: invalid saved world"],
      [() => player.drop(file("<img src=x>", Buffer.alloc(0))), "<img src=x>: invalid saved world"],
      [() => player.drop(file("typo.json", { bodys: [] })), "bodys"],
      [() => player.drop(file("film.mp4", {}), 64 * 2 ** 20 + 1), "film.mp4: the file is over the limit of 64 MiB"],
    ]) {
      await open();
      await player.page.getByRole("status").getByText(cause).waitFor({ state: "attached" });
      const state = await player.state();
      assert.deepEqual([state.title, state.hash], ["Cut", hash]);
    }
  }));

test("the wheel zooms, the right button pans, and a stroke may end outside the page", () =>
  withSandbox(DESKTOP, "/", async (player) => {
    const [{ mouse, keyboard }, fitted] = [player.page, await player.openBlock()];
    await mouse.move(400, 300);
    await mouse.wheel(0, -200);
    const zoomed = await player.until(({ pixelsPerMeter }) => pixelsPerMeter !== fitted.pixelsPerMeter);
    assert.ok(Math.abs(zoomed.pixelsPerMeter / fitted.pixelsPerMeter - 1.15 ** 2) < 1e-3);
    await mouse.down({ button: "right" });
    await mouse.move(500, 300);
    await mouse.up({ button: "right" });
    assert.ok(Math.abs((zoomed.center[0] - (await player.state()).center[0]) * zoomed.pixelsPerMeter - 100) < 0.01);
    await keyboard.press("f");
    assert.deepEqual((await player.state()).center, fitted.center);

    await keyboard.press("4");
    await player.hold([760, 200], [840, 200]);
    await player.letGo();
    assert.equal((await player.state()).softBodies, 1);
    await keyboard.press("Control+z");
    assert.equal((await player.state()).hash, fitted.hash);
  }));

test("a pinch zooms and draws nothing, and Fit goes back", () =>
  withSandbox(PHONE, "/", async (player) => {
    const fitted = await player.openBlock();
    await player.touch("Start", [140, 250]);
    await player.touch("Start", [140, 250], [220, 250]);
    for (const reach of [60, 80]) await player.touch("Move", [180 - reach, 250], [180 + reach, 250]);
    await player.touch("End");
    const { pixelsPerMeter, hash } = await player.state();
    assert.ok(Math.abs(pixelsPerMeter / fitted.pixelsPerMeter - 2) < 0.01, `${pixelsPerMeter}`);
    assert.deepEqual([hash, await player.page.evaluate(() => visualViewport.scale)], [fitted.hash, 1]);
    await player.press("Fit");
    assert.equal((await player.state()).pixelsPerMeter, fitted.pixelsPerMeter);
  }));

test("the arrows on a touch screen drive the car", () =>
  withSandbox(coarse(PHONE), "/#car", async (player) => {
    await player.hold((await player.state()).buttons.Right);
    await player.until(({ center }) => center[0] > 3);
  }));

test("the sandbox follows a turn of the phone and a change of the display's scale", () =>
  withSandbox(PHONE, "/", async (player) => {
    await player.openBlock();
    for (const [width, height, deviceScaleFactor] of [[600, 320, 3], [400, 500, 1]]) {
      await player.touchscreen.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: true });
      const { buttons } = await player.until(({ size }) => size[0] === width && size[1] === height);
      assert.ok(Object.values(buttons).every(([x, y]) => x < width && y < height));
      const places = [[width - 1, 1], ...(await player.pixels([1, 3], [3, 3]))];
      const { size, colors } = await player.inspect((await player.download("Screenshot")).buffer, places);
      assert.deepEqual(size, [width * deviceScaleFactor, height * deviceScaleFactor]);
      assert.deepEqual([colors[0], colors[1], colors[2] === PAPER], [INK, PAPER, false]);
    }
  }));

test("every scene of the manual's gallery opens by its link and by a tap, and plays", async () => {
  const manual = await readFile(new URL("../../../../docs/sandbox.md", import.meta.url), "utf8");
  const rows = manual.split("## The gallery")[1].split("\n## ")[0].match(/^\| `.*?\|/gm);
  const names = rows.flatMap((row) => row.match(/\w+/g));
  await withSandbox(coarse(PHONE), "/#nonsense", async (player) => {
    await player.press("Pause");
    assert.equal((await player.state()).title, "Playground");
    assert.equal(await player.page.getByRole("status").textContent(), 'The gallery has no scene "nonsense".');
    const titles = new Map();
    for (const name of names.toReversed()) {
      const previous = (await player.state()).title;
      await player.page.goto(`/#${name}`);
      titles.set(name, (await player.until(({ title }) => title !== previous)).title);
      await player.frame();
    }
    assert.equal(new Set(titles.values()).size, names.length);

    const tapped = [];
    for (const index of names.keys()) {
      await player.press("Gallery");
      const cards = Object.keys((await player.state()).buttons).filter((name) => name.startsWith("Open"));
      assert.equal(cards.length, names.length);
      await player.press(`Open(${index})`, "Step", "Step");
      await player.frame();
      const { title, steps, notice } = await player.state();
      assert.deepEqual([steps, notice], [2, null], title);
      tapped.push([await player.page.evaluate(() => location.hash.slice(1)), title]);
    }
    assert.deepEqual(new Map(tapped), titles);
  });
});
