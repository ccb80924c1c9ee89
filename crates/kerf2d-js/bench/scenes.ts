// The scenes of the race, in a form that each engine builds its own world from. Density is 1, and friction 0.6.

export type Point = readonly [number, number];

export type Outline =
  { type: "box"; size: Point } | { type: "circle"; radius: number } | { type: "polygon"; points: Point[] };

export interface Thing {
  outline: Outline;
  position: Point;
  velocity?: Point;
  isStatic?: boolean;
  /** It touches nothing. */
  isGhost?: boolean;
}

export interface Scene {
  things: Thing[];
  /** By places in `things`. */
  hinges: { a: number; b: number; anchor: Point }[];
}

/** A world of one engine. */
export interface Runner {
  step(): void;
  /** Reads the position and the angle of every moving body, and returns the sums of their heights and the rest. */
  readPoses(): { heights: number; rest: number };
  dispose(): void;
}

export const DT = 1 / 60;
export const FRICTION = 0.6;

function slab(size: Point, position: Point): Thing {
  return { outline: { type: "box", size }, position, isStatic: true };
}

function grid(columns: number, rows: number): Point[] {
  return Array.from({ length: columns * rows }, (_, i) => [i % columns, Math.floor(i / columns)]);
}

/** 5,050 boxes. */
function pyramid(): Scene {
  const base = 100;
  const places = grid(base, base).filter(([column, row]) => column < base - row);
  const boxes = places.map(([column, row]): Thing => ({
    outline: { type: "box", size: [1, 1] },
    position: [column + (row - base) / 2, row + 0.5],
  }));
  return { things: [slab([2 * base, 1], [0, -0.5]), ...boxes], hinges: [] };
}

/** 3,000 boxes, discs and pentagons fall into a bin. */
function heap(): Scene {
  const corner = (i: number): Point => [0.5 * Math.cos(0.4 * Math.PI * i), 0.5 * Math.sin(0.4 * Math.PI * i)];
  const outlines: Outline[] = [
    { type: "box", size: [0.9, 0.7] },
    { type: "circle", radius: 0.45 },
    { type: "polygon", points: [0, 1, 2, 3, 4].map(corner) },
  ];
  const bin = [slab([116, 2], [0, -1]), slab([2, 80], [-57, 40]), slab([2, 80], [57, 40])];
  const pieces = grid(100, 30).map(([column, row], i): Thing => ({
    outline: outlines[i % 3],
    position: [1.1 * (column - 49.5) + 0.4 * (row % 2), 1.05 * row + 0.6],
  }));
  return { things: [...bin, ...pieces], hinges: [] };
}

/** 4,900 discs, hinged to their neighbours, hang from every tenth of the top row and swing. */
function net(): Scene {
  const side = 70;
  const places = grid(side, side);
  const things = places.map(([x, y]): Thing => {
    const knot: Thing = { outline: { type: "circle", radius: 0.4 }, position: [x, y], isGhost: true };
    return y === side - 1 && x % 10 === 0
      ? { ...knot, isStatic: true }
      : { ...knot, velocity: [2 - (2 * y) / side, 0] };
  });
  const hinges = places.flatMap(([x, y], a): Scene["hinges"] => [
    ...(x + 1 < side ? [{ a, b: a + 1, anchor: [x + 0.5, y] as const }] : []),
    ...(y + 1 < side ? [{ a, b: a + side, anchor: [x, y + 0.5] as const }] : []),
  ]);
  return { things, hinges };
}

export const SCENES = { pyramid, heap, net };
