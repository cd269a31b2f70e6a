// Shapes. Each is built once, and all its colliders share it.
import * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import * as abi from '../generated/abi.js';
import type { Query, ShapeDescription, Vector } from '../physics/engine.js';
import { rawVector } from './raw.js';
import { Tree, boxAround, type Box } from './tree.js';
import { ZERO, grow, scale, vector } from './vectors.js';

const { RawShape } = raw;

/** TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED: a body slides over the seams, on either side. */
const SMOOTH_SEAMS = 0b10_1001_0000;

/** Rapier measures from a point or a segment far more exactly than from a round surface. */
export class Convex {
  /** Of the box around the core. */
  readonly coreHalf: Vector;

  constructor(
    readonly whole: raw.RawShape,
    readonly bounds: Box,
    /** The shape is all that lies within `radius` of this. */
    readonly core = whole,
    readonly radius = 0,
  ) {
    this.coreHalf = grow(bounds.half, -radius);
  }

  free(): void {
    this.whole.free();
    if (this.core !== this.whole) {
      this.core.free();
    }
  }
}

export class Mesh {
  readonly whole: raw.RawShape;
  readonly bounds: Box;
  private tree?: Tree;

  constructor(
    private readonly positions: Float32Array,
    private readonly indices: Uint32Array,
  ) {
    this.whole = required(RawShape.trimesh(positions, indices, SMOOTH_SEAMS), 'mesh');
    this.bounds = boxAround(pointsOf(positions));
  }

  /** It is built for the first shape that comes near. */
  get triangles(): Tree {
    if (!this.tree) {
      this.tree = new Tree();
      for (let triangle = 0; 3 * triangle < this.indices.length; triangle++) {
        this.tree.add(triangle, boxAround(this.cornersOf(triangle)));
      }
    }
    return this.tree;
  }

  cornersOf(triangle: number): Vector[] {
    const { positions, indices } = this;
    const at = 3 * triangle;
    return [
      pointAt(positions, indices[at]),
      pointAt(positions, indices[at + 1]),
      pointAt(positions, indices[at + 2]),
    ];
  }

  free(): void {
    this.whole.free();
  }
}

export type Shape = Convex | Mesh;

function required(shape: raw.RawShape | undefined, kind: string): raw.RawShape {
  if (!shape) {
    throw new Error(`Rapier cannot make a ${kind} of these positions`);
  }
  return shape;
}

const pointAt = (positions: Float32Array, index: number): Vector =>
  vector(positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]);

const pointsOf = (positions: Float32Array): Vector[] =>
  Array.from({ length: positions.length / 3 }, (_, index) => pointAt(positions, index));

export const createPoint = (): Convex => new Convex(RawShape.ball(0), { centre: ZERO, half: ZERO });

export function createTriangle(corners: Vector[]): Convex {
  const [a, b, c] = corners.map(rawVector);
  return new Convex(RawShape.triangle(a, b, c), boxAround(corners));
}

/** A sphere, a box, a capsule or a cylinder. */
export function createPrimitive(
  collider: Pick<Query['collider'], 'kind' | 'size' | 'radius' | 'height'>,
): Convex {
  const { kind, size, radius, height } = collider;
  if (kind === abi.COLLIDER_BOX) {
    const half = scale(size, 0.5);
    return new Convex(RawShape.cuboid(half.x, half.y, half.z), { centre: ZERO, half });
  }
  const top = kind === abi.COLLIDER_SPHERE ? radius : height / 2;
  const bounds = { centre: ZERO, half: vector(radius, top, radius) };
  if (kind === abi.COLLIDER_CYLINDER) {
    return new Convex(RawShape.cylinder(top, radius), bounds);
  }
  if (top <= radius) {
    return new Convex(RawShape.ball(radius), bounds, RawShape.ball(0), radius);
  }
  const [a, b] = [radius - top, top - radius].map((y) => rawVector(vector(0, y, 0)));
  return new Convex(RawShape.capsule(top - radius, radius), bounds, RawShape.segment(a, b), radius);
}

export function createShape(description: ShapeDescription): Shape {
  const { kind, positions, indices } = description;
  if (kind === abi.COLLIDER_HULL) {
    const hull = required(RawShape.convexHull(positions), 'hull');
    return new Convex(hull, boxAround(pointsOf(positions)));
  }
  return kind === abi.COLLIDER_MESH ? new Mesh(positions, indices) : createPrimitive(description);
}
