// The value of a transform of one's own that lies between two steps.
import type { Core } from '../core/core.js';
import type { Pointer } from '../exports.js';
import type { Type } from '../fields/type.js';
import * as abi from '../generated/abi.js';

/** The offsets of what can be blended. Any other field has its later value. */
interface Parts {
  doubles: number[];
  floats: number[];
  rotations: number[];
}

function findParts(type: Type, struct: number, parts: Parts): Parts {
  for (const { kind, names, offset, type: inner } of type.fields) {
    const at = struct + offset;
    if (inner) {
      findParts(inner, at, parts);
    } else if (kind === abi.KIND_ROTATION) {
      parts.rotations.push(at);
    } else if (kind === abi.KIND_DOUBLE) {
      parts.doubles.push(at);
    } else if (kind === abi.KIND_FLOAT) {
      parts.floats.push(at);
    } else if (kind !== abi.KIND_ENUM) {
      parts.floats.push(...names.map((_, index) => at + 4 * index));
    }
  }
  return parts;
}

/** What it gives takes a seam_page_blend. */
export function createBlender(core: Core, type: Type): (blend: Pointer) => void {
  const { doubles, floats, rotations } = findParts(type, 0, {
    doubles: [],
    floats: [],
    rotations: [],
  });
  return (blend) => {
    const { heap, memory } = core;
    const { f32, f64 } = memory;
    const result = heap.u32(blend + abi.pageBlend.result);
    const from = heap.u32(blend + abi.pageBlend.from);
    const to = heap.u32(blend + abi.pageBlend.to);
    const alpha = heap.f32(blend + abi.pageBlend.alpha);
    heap.copy(result, to, type.size);
    for (const at of doubles) {
      const start = f64[(from + at) >> 3];
      f64[(result + at) >> 3] = start + alpha * (f64[(to + at) >> 3] - start);
    }
    for (const at of floats) {
      const start = f32[(from + at) >> 2];
      f32[(result + at) >> 2] = start + alpha * (f32[(to + at) >> 2] - start);
    }
    for (const at of rotations) {
      core.c.quatBlend(from + at, to + at, alpha, result + at);
    }
  };
}
