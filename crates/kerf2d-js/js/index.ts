/** A 2D physics engine in which anything can be drawn, squished and cut. Await `init`, and then make a `World`. */

export { Clock, type ClockOptions } from "./clock.js";
export { PhysicsError, type ErrorCode } from "./error.js";
export { init } from "./init.js";
export { World } from "./world.js";

export type { Blade } from "./views/blade.js";
export type { Body } from "./views/body.js";
export type { Drawing } from "./views/drawing.js";
export type { Fixture } from "./views/fixture.js";
export type { Joint } from "./views/joint.js";
export type { SoftBody } from "./views/soft-body.js";
export type { SoftNode } from "./views/soft-node.js";

export type * from "./types/bodies.js";
export type * from "./types/cuts.js";
export type * from "./types/events.js";
export type * from "./types/frames.js";
export type * from "./types/geometry.js";
export type * from "./types/handles.js";
export type * from "./types/joints.js";
export type * from "./types/queries.js";
export type * from "./types/shapes.js";
export type * from "./types/soft-bodies.js";
export type * from "./types/world.js";
