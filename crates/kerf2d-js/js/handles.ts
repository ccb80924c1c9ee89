// Handles are strings such as "body:7v2@1": a kind, an index, a generation and the id of a world. No number has
// room for all four.

/** In the order of `HANDLE_KINDS` in `src/bridge/input.rs`. */
export const KINDS = ["body", "softBody", "node", "joint", "blade"];

/** Its groups are the four parts. */
export const HANDLE = new RegExp(`^(${KINDS.join("|")}):(\\d{1,10})v(\\d{1,10})@(\\d{1,10})$`);

/** Makes the handles of a world, each only once, so that handing them out in every frame leaves no garbage. */
export class Handles {
  readonly world: number;
  /** For each kind, the latest handle of each index, and its generation. */
  readonly #latest = KINDS.map(() => ({ handles: [] as string[], generations: [] as number[] }));

  constructor(world: number) {
    this.world = world;
  }

  get(kind: number, index: number, generation: number): string {
    const { handles, generations } = this.#latest[kind];
    if (generations[index] !== generation) {
      // An array with holes is slow to read.
      while (handles.length < index) generations[handles.push("") - 1] = -1;
      generations[index] = generation;
      handles[index] = `${KINDS[kind]}:${index}v${generation}@${this.world}`;
    }
    return handles[index];
  }
}
