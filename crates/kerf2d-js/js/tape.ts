// Flattens arguments into cells of three numbers, for `src/bridge/input.rs` to read and check.

import { call, refuse } from "./call.js";
import { HANDLE, KINDS } from "./handles.js";

/** The first number of a cell. The comments say what the other two are. */
const enum Tag {
  Undefined,
  Null,
  /** 0 or 1. */
  Boolean,
  /** Itself. */
  Number,
  /** x and y. */
  Vector,
  /** The start and the end of its UTF-8 in `bytes`. */
  Text,
  /** Their start and end in `bytes`. */
  Bytes,
  /** How many of the next cells are its items. */
  List,
  /** How many of the next cells are its keys and values. */
  Object,
  Function,
  Unsupported,
  /** With its kind added to the tag: its index and generation. */
  Handle,
}

// These pass what the engine's own limits allow, and stop cycles and runaway arrays.
const MAX_DEPTH = 8;
const MAX_KEYS = 64;
const MAX_NUMBERS = 3 * 2 ** 22;
const MAX_BYTES = 2 ** 30 + 2 ** 20;

/** Larger buffers are not kept for the next call. */
const KEPT_LENGTH = 2 ** 14;

const encoder = new TextEncoder();

function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && (value as Uint8Array).BYTES_PER_ELEMENT === 1;
}

/** An ImageData inherits these three keys, and has others. */
function pixelsOf(image: Partial<ImageData>): object | undefined {
  return isBytes(image.data) ? { data: image.data, width: image.width, height: image.height } : undefined;
}

export class Tape {
  #numbers = new Float64Array(KEPT_LENGTH);
  #bytes = new Uint8Array(KEPT_LENGTH);
  #numberCount = 0;
  #byteCount = 0;

  get numbers(): Float64Array {
    return this.#numbers.subarray(0, this.#numberCount);
  }

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#byteCount);
  }

  clear(): void {
    this.#numberCount = this.#byteCount = 0;
    if (this.#numbers.length > KEPT_LENGTH) this.#numbers = new Float64Array(KEPT_LENGTH);
    if (this.#bytes.length > KEPT_LENGTH) this.#bytes = new Uint8Array(KEPT_LENGTH);
  }

  write(value: unknown, depth = 0): void {
    if (typeof value === "number") this.#cell(Tag.Number, value);
    else if (typeof value === "string") this.#string(value);
    else if (typeof value === "boolean") this.#cell(Tag.Boolean, Number(value));
    else if (value === undefined) this.#cell(Tag.Undefined);
    else if (value === null) this.#cell(Tag.Null);
    else if (typeof value === "object") this.#object(value, depth);
    else if (typeof value === "function") {
      call.callback = value as typeof call.callback;
      this.#cell(Tag.Function);
    } else this.#cell(Tag.Unsupported);
  }

  /** A string that is not looked at as a handle. */
  writeText(text: string): void {
    const start = this.#reserveBytes(text.length);
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code > 127) {
        this.#byteCount = start;
        this.#blob(Tag.Text, encoder.encode(text));
        return;
      }
      this.#bytes[start + i] = code;
    }
    this.#cell(Tag.Text, start, this.#byteCount);
  }

  #string(text: string): void {
    const parts = HANDLE.exec(text);
    if (!parts) {
      this.writeText(text);
    } else if (Number(parts[4]) === call.handles.world) {
      this.#cell(Tag.Handle + KINDS.indexOf(parts[1]), Number(parts[2]), Number(parts[3]));
    } else {
      const remedy = `If this one was saved from that, load it with { id: ${parts[4]} }`;
      throw refuse("foreignHandle", `${text} is a handle of another world. ${remedy}`);
    }
  }

  #object(value: object, depth: number): void {
    const { x, y } = value as Record<string, unknown>;
    if (typeof x === "number" && typeof y === "number") this.#cell(Tag.Vector, x, y);
    else if (isBytes(value)) this.#blob(Tag.Bytes, value);
    else if (value instanceof ArrayBuffer) this.#blob(Tag.Bytes, new Uint8Array(value));
    else if (depth === MAX_DEPTH) throw refuse("invalid", "an argument is nested too deeply, or holds itself");
    else {
      const first = this.#numberCount;
      this.#cell(Array.isArray(value) ? Tag.List : Tag.Object);
      if (Array.isArray(value)) for (const item of value) this.write(item, depth + 1);
      else this.#entries(pixelsOf(value) ?? value, depth + 1);
      this.#numbers[first + 1] = (this.#numberCount - first) / 3 - 1;
    }
  }

  #entries(object: object, depth: number): void {
    const keys = Object.keys(object);
    if (keys.length > MAX_KEYS) throw refuse("badCount", `an object has over ${MAX_KEYS} keys`);
    for (const key of keys) {
      const value = (object as Record<string, unknown>)[key];
      if (value === undefined) continue;
      this.writeText(key);
      this.write(value, depth);
    }
  }

  #blob(tag: Tag, bytes: Uint8Array): void {
    const start = this.#reserveBytes(bytes.length);
    // One whose buffer was transferred is empty, and cannot be copied.
    if (bytes.length > 0) this.#bytes.set(bytes, start);
    this.#cell(tag, start, this.#byteCount);
  }

  #reserveBytes(count: number): number {
    const start = this.#byteCount;
    if (start + count > this.#bytes.length) {
      if (start + count > MAX_BYTES) throw refuse("badCount", "the arguments have over 1 GiB of bytes");
      const grown = new Uint8Array(2 * start + count + KEPT_LENGTH);
      grown.set(this.#bytes);
      this.#bytes = grown;
    }
    this.#byteCount += count;
    return start;
  }

  #cell(tag: number, a = 0, b = 0): void {
    const start = this.#numberCount;
    if (start + 3 > this.#numbers.length) {
      if (start >= MAX_NUMBERS) throw refuse("badCount", "the arguments have over 4 million values");
      const grown = new Float64Array(2 * start);
      grown.set(this.#numbers);
      this.#numbers = grown;
    }
    this.#numbers[start] = tag;
    this.#numbers[start + 1] = a;
    this.#numbers[start + 2] = b;
    this.#numberCount += 3;
  }
}
