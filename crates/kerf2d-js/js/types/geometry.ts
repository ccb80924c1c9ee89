/** A vector as the engine gives it: a copy. */
export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

/** A vector as the engine takes it. Any object with an `x` and a `y` will do. */
export type Vec2Like = Vec2 | readonly [x: number, y: number];

/** A box whose sides follow the axes. */
export interface Aabb {
  readonly min: Vec2;
  readonly max: Vec2;
}
