// Handles are strings: compare them with `===`, key a `Map` by them, or put them in JSON. Only the prefix has a
// set meaning.

/** Names a rigid body. Once that is removed or falls into pieces, the handle is stale. */
export type BodyId = `body:${string}`;
/** Names a soft body. Once that is removed or falls into pieces, the handle is stale. */
export type SoftBodyId = `softBody:${string}`;
/** Names a node of a soft body. It outlives cuts and tears. */
export type NodeId = `node:${string}`;
/** Names a joint. Once that is removed, breaks or is cut, the handle is stale. */
export type JointId = `joint:${string}`;
/** Names a live blade. */
export type BladeId = `blade:${string}`;
/** Names a rigid or a soft body. */
export type AnyBodyId = BodyId | SoftBodyId;
/** Names a fixture within its body. Each piece of a cut keeps the ids of what it holds. */
export type FixtureId = number;
