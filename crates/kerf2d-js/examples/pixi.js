// Gives each body a textured PixiJS mesh. That of a rigid body is made once, and placed by `world.poses`. That of
// a soft body takes its vertices from `world.meshes` in each frame. The texture stays on the matter through cuts.

import { Application, Color, Container, Mesh, MeshGeometry, Texture } from "pixi.js";

import { COLOURS, VIEW } from "./level.js";
import { canvas, play } from "./playground.js";

/** @import { AnyBodyId, World } from "kerf2d" */

const app = new Application();
const { width, height } = canvas;
await app.init({ canvas, width, height, backgroundAlpha: 0, antialias: true, autoStart: false });
const scale = width / VIEW.width;
const stage = app.stage.addChild(new Container({ y: height, scale: { x: scale, y: -scale } }));

/** Coordinates are metres, so it repeats in each. */
const checks = Texture.from({
  resource: new Uint8Array([255, 215, 215, 255].flatMap((grey) => [grey, grey, grey, 255])),
  width: 2,
  height: 2,
  addressMode: "repeat",
  scaleMode: "nearest",
});

/** @type {Map<AnyBodyId, Mesh>} */
const sprites = new Map();

/** @type {(id: AnyBodyId, userData: number, uvs: Float32Array, positions: Float32Array, indices: Uint32Array) => Mesh} */
function addSprite(id, userData, uvs, positions, indices) {
  const colour = new Color(COLOURS[userData % COLOURS.length]);
  const geometry = new MeshGeometry({ positions, uvs, indices });
  const sprite = stage.addChild(new Mesh({ geometry, texture: checks, tint: colour, alpha: colour.alpha }));
  sprites.set(id, sprite);
  return sprite;
}

/** @type {(world: World, share: number) => void} */
function placeRigidBodies(world, share) {
  const { bodies, userData, positions, angles } = world.poses({ share });
  bodies.forEach((id, i) => {
    let sprite = sprites.get(id);
    if (!sprite) {
      const mesh = world.body(id).mesh();
      sprite = addSprite(id, userData[i], mesh.uvs, mesh.positions, mesh.triangles);
    }
    sprite.position.set(positions[2 * i], positions[2 * i + 1]);
    sprite.rotation = angles[i];
  });
}

/** @type {(world: World, share: number) => void} */
function shapeSoftBodies(world, share) {
  const all = world.meshes({ share, rigid: false });
  all.bodies.forEach((id, i) => {
    const [first, end] = [all.vertexStarts[i], all.vertexStarts[i + 1]];
    const positions = all.positions.subarray(2 * first, 2 * end);
    const sprite = sprites.get(id);
    if (sprite) {
      sprite.geometry.positions.set(positions);
      sprite.geometry.getBuffer("aPosition").update();
    } else {
      const indices = all.triangles.slice(all.triangleStarts[i], all.triangleStarts[i + 1]).map((at) => at - first);
      addSprite(id, all.userData[i], all.uvs.slice(2 * first, 2 * end), positions.slice(), indices);
    }
  });
}

await play((world, share, isEdited) => {
  // In this level, only a blade changes shapes during a step.
  if (isEdited || world.blades().length > 0) {
    for (const sprite of sprites.values()) {
      const { geometry } = sprite;
      sprite.destroy();
      geometry.destroy(true);
    }
    sprites.clear();
  }
  placeRigidBodies(world, share);
  shapeSoftBodies(world, share);
  app.render();
});
