/** The globals of miniquad's loader, gl.js. */
interface Window {
  importObject: { env: { dpi_scale: () => number } };
  wasm_exports: object;
  wasm_memory: WebAssembly.Memory;
  /** While it is true, no further frame is asked for. */
  blocking_event_loop: boolean;
}
