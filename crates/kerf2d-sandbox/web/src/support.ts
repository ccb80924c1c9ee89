// Checks that the browser has what the sandbox needs.

import { canvas } from "./elements.js";

/** A module with one function type, whose parameter is a SIMD vector. */
const SIMD_PROBE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

/** Says what is missing, if anything is. */
export function missingFeature(): string | undefined {
  if (typeof WebAssembly !== "object") {
    return "The sandbox needs WebAssembly, which this browser lacks or has turned off.";
  }
  if (!WebAssembly.validate(SIMD_PROBE)) {
    return "The sandbox needs WebAssembly SIMD, which this browser lacks. Please use a newer browser.";
  }
  // miniquad gets this same context later. The sandbox smooths its own edges, and its alpha means nothing.
  if (!canvas.getContext("webgl", { alpha: false, antialias: false })) {
    return "The sandbox needs WebGL, which this browser lacks or has turned off.";
  }
  return undefined;
}
