// What the wasm file imports, as `src/bridge/host.rs` declares it. None of these may throw, because an exception
// would unwind through the engine and leave it halfway.

import { call, refuse } from "./call.js";
import type { ErrorCode, PhysicsError } from "./error.js";
import type { ContactEdit } from "./types/events.js";
import type { Vec2 } from "./types/geometry.js";

type Numbers = Float32Array | Float64Array | Uint32Array;

export function refusal(code: ErrorCode, path: string, cause: string): PhysicsError {
  return refuse(code, path ? `${path}: ${cause}` : cause);
}

export function vector(x: number, y: number): Vec2 {
  return { x, y };
}

export function handle(kind: number, index: number, generation: number): string {
  return call.handles.get(kind, index, generation);
}

const names = new Map<number, string>();

export function knownName(key: number): string | undefined {
  return names.get(key);
}

export function learnName(key: number, name: string): string {
  names.set(key, name);
  return name;
}

export function newList(): unknown[] {
  return [];
}

export function push(list: unknown[], item: unknown): void {
  list.push(item);
}

export function newObject(): object {
  return {};
}

export function put(object: Record<string, unknown>, key: string, value: unknown): void {
  object[key] = value;
}

/** Copies out of the wasm memory, whose views die when it grows. The array that was there is used again. */
export function putArray(object: Partial<Record<string, Numbers>>, key: string, values: Numbers): void {
  let array = object[key];
  if (array?.length !== values.length || array.length === 0) {
    const fits = array !== undefined && array.buffer.byteLength >= Math.max(values.byteLength, 1);
    const room = (array === undefined ? 1 : 2) * values.byteLength;
    const Type = values.constructor as new (buffer: ArrayBufferLike, start: number, length: number) => Numbers;
    array = object[key] = new Type(fits && array ? array.buffer : new ArrayBuffer(room), 0, values.length);
  }
  array.set(values);
}

export function putHandles(object: Partial<Record<string, string[]>>, key: string, keys: Uint32Array): void {
  const [kept, count, { handles }] = [object[key], (keys.length / 3) | 0, call];
  const list = (object[key] = kept && Object.isExtensible(kept) ? kept : []);
  for (let i = 0; i < count; i++) list[i] = handles.get(keys[3 * i], keys[3 * i + 1], keys[3 * i + 2]);
  list.length = count;
}

export function pairCollides(a: number, b: number): boolean {
  try {
    return Boolean(call.pairFilter?.(a, b));
  } catch (thrown) {
    call.failure ??= { thrown };
    return true;
  }
}

export function partyPasses(party: unknown): boolean {
  try {
    return Boolean(call.callback?.(party));
  } catch (thrown) {
    call.failure ??= { thrown };
    return false;
  }
}

export function editContact(contact: ContactEdit, edited: Float32Array): boolean {
  try {
    call.callback?.(contact);
    const numbers: unknown[] = [contact.friction, contact.restitution, contact.surfaceSpeed];
    edited[0] = contact.enabled ? 1 : 0;
    numbers.forEach((number, i) => (edited[i + 1] = typeof number === "number" ? number : NaN));
    return true;
  } catch (thrown) {
    call.failure ??= { thrown };
    return false;
  }
}
