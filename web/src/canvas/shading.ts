// Reads the seam_canvas_shading of a batch.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import type { Shading } from './engine.js';

export const createShading = (): Shading => ({
  isUsed: false,
  shader: 0,
  maps: Array.from({ length: abi.MAX_SHADER_TEXTURES }, () => ({
    isUsed: false,
    texture: 0,
    isNearest: false,
    repeats: false,
  })),
  uniforms: new Float32Array(abi.MAX_UNIFORM_FLOATS),
  time: 0,
});

export function readShading(heap: Heap, frame: Pointer, batch: Pointer, shading: Shading): void {
  const number = heap.u32(batch + abi.canvasBatch.shading);
  shading.isUsed = number !== 0;
  if (!shading.isUsed) {
    return;
  }
  const layout = abi.canvasShading;
  const at = heap.u32(frame + abi.canvasFrame.shadings) + (number - 1) * layout.SIZE;
  shading.shader = heap.u32(at + layout.shader);
  shading.time = heap.f32(frame + abi.canvasFrame.time);
  for (let index = 0; index < shading.uniforms.length; index++) {
    shading.uniforms[index] = heap.f32(at + layout.uniforms + 4 * index);
  }
  for (let index = 0; index < shading.maps.length; index++) {
    const map = shading.maps[index];
    const from = at + layout.maps + index * abi.mapData.SIZE;
    map.isUsed = heap.bool(from + abi.mapData.used);
    map.texture = heap.u32(from + abi.mapData.texture);
    map.isNearest = heap.u32(from + abi.mapData.filter) === abi.FILTER_NEAREST;
    map.repeats = heap.u32(from + abi.mapData.wrapU) === abi.WRAP_REPEAT;
  }
}
