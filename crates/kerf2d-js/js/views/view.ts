import type { Engine } from "../engine.js";

/** A handle with its world. It holds nothing else, so it may be kept or dropped freely. */
export abstract class View<Id> {
  readonly id: Id;
  readonly #engine: Engine;
  readonly #receiver: string;
  readonly #address: readonly unknown[];

  /** @internal `address` ends with the id. */
  constructor(engine: Engine, receiver: string, address: readonly [...unknown[], Id]) {
    engine.read(receiver, "", address);
    this.id = address[address.length - 1] as Id;
    this.#engine = engine;
    this.#receiver = receiver;
    this.#address = address;
    // So a misspelt property cannot be set.
    Object.freeze(this);
  }

  /** @internal */
  protected get engine(): Engine {
    return this.#engine;
  }

  /** @internal */
  protected read(member: string, ...values: unknown[]): unknown {
    return this.#engine.read(this.#receiver, member, [...this.#address, ...values]);
  }

  /** @internal */
  protected change(member: string, ...values: unknown[]): unknown {
    return this.#engine.change(this.#receiver, member, [...this.#address, ...values]);
  }

  /** @internal Gives accessors to the properties that a subclass declares. */
  protected static define<Self>(
    this: { prototype: Self },
    access: "readonly" | "writable",
    names: readonly (keyof Self & string)[],
  ): void {
    for (const name of names) {
      function get(this: View<unknown>): unknown {
        return this.read(name);
      }
      function set(this: View<unknown>, value: unknown): void {
        this.change(name, value);
      }
      Object.defineProperty(this.prototype, name, access === "writable" ? { get, set } : { get });
    }
  }
}
