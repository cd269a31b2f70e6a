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
const rotations: [Rotation, raw.RawRotation][] = [];
let nextVector = 0;

/** For an argument of the next call. */
export function rawVector({ x, y, z }: Vector): raw.RawVector {
  nextVector = (nextVector + 1) % MOST_ARGUMENTS;
  const result = (vectors[nextVector] ??= raw.RawVector.zero());
  result.x = x;
  result.y = y;
  result.z = z;
  return result;
}

/** Likewise. Rapier cannot change a rotation, so the ones that were last used are kept. */
export function rawRotation({ x, y, z, w }: Rotation): raw.RawRotation {
  const index = rotations.findIndex(([a]) => a.x === x && a.y === y && a.z === z && a.w === w);
  const entry =
    index >= 0
      ? rotations.splice(index, 1)[0]
      : ([{ x, y, z, w }, new raw.RawRotation(x, y, z, w)] satisfies (typeof rotations)[0]);
  if (rotations.unshift(entry) > MOST_ARGUMENTS) {
    rotations.pop()?.[1].free();
  }
  return entry[1];
}
