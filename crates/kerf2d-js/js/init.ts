// Finding and compiling the wasm file.

import instantiate from "../build/kerf2d.js";
import { PhysicsError } from "./error.js";

let loading: Promise<void> | undefined;
let loaded = false;

export function isLoaded(): boolean {
  return loaded;
}

/**
 * Loads the engine. Once that has succeeded, further calls do nothing.
 *
 * @param wasm The address or the contents of `kerf2d.wasm`. By default it is sought beside this module.
 */
export function init(wasm?: string | URL | Uint8Array | ArrayBuffer): Promise<void> {
  // Bundlers know this form of address, and copy the file.
  const source = wasm ?? new URL("./kerf2d.wasm", import.meta.url);
  loading ??= load(source).catch((cause: unknown) => {
    loading = undefined;
    const place = typeof source === "string" || source instanceof URL ? ` from ${String(source)}` : "";
    const hint = cause instanceof WebAssembly.CompileError ? " (it needs WebAssembly with SIMD)" : "";
    throw new PhysicsError("notLoaded", `kerf2d.wasm could not be loaded${place}${hint}: ${String(cause)}`, {
      cause,
    });
  });
  return loading;
}

async function load(source: string | URL | Uint8Array | ArrayBuffer): Promise<void> {
  // Node cannot fetch a file. An import of its module would trouble bundlers.
  const node = (globalThis as { process?: Partial<NodeJS.Process> }).process;
  const files = source instanceof URL && source.protocol === "file:" && node?.getBuiltinModule?.("node:fs");
  await instantiate({ module_or_path: files ? files.readFileSync(source) : source });
  loaded = true;
}
