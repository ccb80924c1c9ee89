// Runs a Rust program built for wasm32-unknown-unknown. It cannot print, so only its exit code tells.

// @ts-check
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const main = /** @type {(count: number, words: number) => number} */ (instance.exports.main);
process.exit(main(0, 0));
