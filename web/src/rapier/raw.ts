// Passing values to and from Rapier's memory.
import * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import type { Rotation, Vector } from '../physics/engine.js';

/** Where Rapier writes what it is asked for. */
export const scratch = new Float32Array(16);

export const readVector = (at = 0): Vector => ({
  x: scratch[at],
  y: scratch[at + 1],
  z: scratch[at + 2],
});

export function readInto(target: Vector): void {
  target.x = scratch[0];
  target.y = scratch[1];
  target.z = scratch[2];
}

/** Rapier copies its arguments, so a few are enough for any one call, and are used in turn. */
const MOST_ARGUMENTS = 8;
const vectors: raw.RawVector[] = [];
const rotations: (Rotation & { made: raw.RawRotation })[] = [];
let nextVector = 0;
let nextRotation = -1;

/** For an argument of the next call. */
export function rawVector({ x, y, z }: Vector): raw.RawVector {
  nextVector = (nextVector + 1) % MOST_ARGUMENTS;
  const result = (vectors[nextVector] ??= raw.RawVector.zero());
  result.x = x;
  result.y = y;
  result.z = z;
  return result;
}

/** Likewise. Rapier cannot change a rotation, so the last few that it was given are kept. */
export function rawRotation({ x, y, z, w }: Rotation): raw.RawRotation {
  const last = rotations.at(nextRotation);
  if (last?.x === x && last.y === y && last.z === z && last.w === w) {
    return last.made;
  }
  nextRotation = (nextRotation + 1) % MOST_ARGUMENTS;
  rotations.at(nextRotation)?.made.free();
  rotations[nextRotation] = { x, y, z, w, made: new raw.RawRotation(x, y, z, w) };
  return rotations[nextRotation].made;
}

let origin: [raw.RawVector, raw.RawRotation] | undefined;

/** No position and no rotation. */
export const rawOrigin = () => (origin ??= [raw.RawVector.zero(), raw.RawRotation.identity()]);
