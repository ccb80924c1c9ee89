// Races the engines on each scene, reading all poses in each step, and prints a Markdown table.
//
//   npm run bench -- [--steps 300] [--only kerf2d,box2d3-wasm]
//
// The engines take turns, and CPU time is counted, so that a busy machine slows them alike.

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";

import { type Runner, type Scene, SCENES } from "./scenes.js";

// All wasm is optimised before it first runs, and not on another thread while another engine has its turn.
setFlagsFromString("--no-liftoff");

const ENGINES: Record<string, () => Promise<(scene: Scene) => Runner>> = {
  kerf2d: async () => (await import("./engines/kerf2d.js")).kerf2d,
  "box2d3-wasm": async () => (await import("./engines/box2d.js")).box2d,
  "Rapier SIMD": async () => (await import("./engines/rapier.js")).rapier,
  "matter-js": async () => (await import("./engines/matter.js")).matter,
};
const RIVALS = ["box2d3-wasm", "Rapier SIMD"];
const STEPS_IN_A_TURN = 10;
const WARM_UP_TURNS = 3;

const { values } = parseArgs({ options: { steps: { type: "string", default: "300" }, only: { type: "string" } } });
const names = values.only?.split(",") ?? Object.keys(ENGINES);
const turns = Math.ceil(Number(values.steps) / STEPS_IN_A_TURN);
if (!(turns > 0) || names[0] !== "kerf2d" || !names.every((name) => name in ENGINES)) {
  console.error(`--steps must be positive, and --only a list that starts as this does: ${Object.keys(ENGINES).join()}`);
  process.exit(2);
}

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** For each runner, the milliseconds of a step, and the sum of heights at the end. */
function race(runners: Runner[]): { time: number; heights: number }[] {
  const results = runners.map(() => ({ time: 0, heights: 0 }));
  for (let turn = -WARM_UP_TURNS; turn < turns; turn++) {
    runners.forEach((runner, i) => {
      const start = cpuMilliseconds();
      for (let step = 0; step < STEPS_IN_A_TURN; step++) {
        runner.step();
        results[i].heights = runner.readPoses().heights;
      }
      if (turn >= 0) results[i].time += (cpuMilliseconds() - start) / (turns * STEPS_IN_A_TURN);
    });
  }
  return results;
}

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

const builders = await Promise.all(names.map((name) => ENGINES[name]()));
console.log(`Node ${process.version} on ${cpus()[0].model}. CPU milliseconds a step:\n`);
printRow(["scene", ...names, "lead", "mean heights at the end"]);
printRow(["---", ...names.map(() => "---:"), "---:", "---"]);

const leads = Object.entries(SCENES).map(([title, make]) => {
  const scene = make();
  const runners = builders.map((build) => build(scene));
  const results = race(runners);
  for (const runner of runners) runner.dispose();

  const lead =
    Math.min(...results.filter((_, i) => RIVALS.includes(names[i])).map(({ time }) => time)) / results[0].time;
  // They show whether the engines simulated the same thing.
  const moving = scene.things.filter(({ isStatic }) => !isStatic).length;
  const heights = results.map(({ heights }) => (heights / moving).toFixed(1)).join(", ");
  printRow([title, ...results.map(({ time }) => time.toFixed(2)), lead.toFixed(2), heights]);
  return lead;
});
const mean = leads.reduce((product, lead) => product * lead) ** (1 / leads.length);
printRow(["geometric mean", ...names.map(() => ""), mean.toFixed(2), ""]);
