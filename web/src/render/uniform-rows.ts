// A frame's uniforms as the texels of a float texture, which is how the surface shaders read them.
import * as abi from '../generated/abi.js';
import { roomFor } from './painter.js';

export const ROW_VECTORS = abi.MAX_UNIFORM_FLOATS / 4;

/** In texels. */
export const ROWS_WIDTH = 64 * ROW_VECTORS;

/** The texels with these rows at their start. They are new, and taller, if the rows did not fit. */
export function fillRows(texels: Float32Array, rows: Float32Array): Float32Array {
  const line = 4 * ROWS_WIDTH;
  const room =
    texels.length >= rows.length
      ? texels
      : new Float32Array(line * roomFor(Math.ceil(rows.length / line)));
  room.set(rows);
  return room;
}

export const heightOfRows = (texels: Float32Array): number => texels.length / (4 * ROWS_WIDTH);
