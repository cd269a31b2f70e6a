// Vectors, rotations and colours, in the forms that a component's fields take. Each has a function
// of its own, so that few shapes of object meet in one, and their numbers are not boxed.
import type { Pointer } from '../exports.js';
import type { Quat, Rgb, Rgba, Vec2, Vec3 } from '../fields/define.js';
import { channelsOf } from '../fields/dialect.js';
import { refuse, refuseMember } from './checks.js';
import type { Marshal } from './marshal.js';

export type Vec4 = Quat;
/** An array that a result can be read into. */
export type NumberList = number[] | Float32Array | Float64Array;

type Three = readonly [number, number, number];
type Four = readonly [number, number, number, number];

export type Vec2Input = Readonly<Vec2> | readonly [number, number];
export type Vec3Input = Readonly<Vec3> | Three;
export type Vec4Input = Readonly<Vec4> | Four;
/** Three numbers are angles, as in a scene. */
export type QuatInput = Readonly<Quat> | Three | Four;
export type RgbInput = Readonly<Rgb> | Three | `#${string}`;
/** With no alpha it is opaque. */
export type RgbaInput = Readonly<Rgba> | RgbInput | Four;

const MOST_KEPT_COLORS = 1024;
const MATRIX_LENGTH = 16;

const { isFinite } = Number;

const isList = (value: unknown): value is ArrayLike<number> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

/** Says what is wrong with a vector whose parts are the letters of `parts`. */
function refuseVector(value: unknown, parts: string, label: string): never {
  const names = Array.from(parts);
  if (typeof value === 'object' && value !== null) {
    const given = value as Record<string, unknown>;
    const keys = isList(value) ? Array.from(value, (_, index) => String(index)) : names;
    const wrong = keys.find((key) => !isFinite(given[key]));
    if (wrong !== undefined) {
      refuse(
        `${label}${isList(value) ? `[${wrong}]` : `.${wrong}`}`,
        'a finite number',
        given[wrong],
      );
    }
  }
  const hex = parts.startsWith('r') ? ' or "#rrggbb"' : '';
  return refuse(label, `{ ${names.join(', ')} } or [${names.join(', ')}]${hex}`, value);
}

function writeList(m: Marshal, at: Pointer, list: ArrayLike<number>, length: number): boolean {
  const { f32 } = m.memory;
  for (let index = 0; index < length; index++) {
    const part = list[index];
    if (!isFinite(part)) {
      return false;
    }
    f32[(at >> 2) + index] = part;
  }
  return list.length === length;
}

function writeXy(m: Marshal, at: Pointer, { x, y }: Vec2): boolean {
  const { f32 } = m.memory;
  f32[at >> 2] = x;
  f32[(at >> 2) + 1] = y;
  return isFinite(x) && isFinite(y);
}

function writeXyz(m: Marshal, at: Pointer, { x, y, z }: Vec3): boolean {
  const { f32 } = m.memory;
  f32[at >> 2] = x;
  f32[(at >> 2) + 1] = y;
  f32[(at >> 2) + 2] = z;
  return isFinite(x) && isFinite(y) && isFinite(z);
}

function writeXyzw(m: Marshal, at: Pointer, { x, y, z, w }: Quat): boolean {
  const { f32 } = m.memory;
  f32[at >> 2] = x;
  f32[(at >> 2) + 1] = y;
  f32[(at >> 2) + 2] = z;
  f32[(at >> 2) + 3] = w;
  return isFinite(x) && isFinite(y) && isFinite(z) && isFinite(w);
}

function writeChannels(m: Marshal, at: Pointer, { r, g, b }: Rgb): boolean {
  const { f32 } = m.memory;
  f32[at >> 2] = r;
  f32[(at >> 2) + 1] = g;
  f32[(at >> 2) + 2] = b;
  return isFinite(r) && isFinite(g) && isFinite(b);
}

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;

export function writeVec2(m: Marshal, at: Pointer, value: Vec2Input, label: string): void {
  if (!(isList(value) ? writeList(m, at, value, 2) : isObject(value) && writeXy(m, at, value))) {
    refuseVector(value, 'xy', label);
  }
}

export function writeVec3(m: Marshal, at: Pointer, value: Vec3Input, label: string): void {
  if (!(isList(value) ? writeList(m, at, value, 3) : isObject(value) && writeXyz(m, at, value))) {
    refuseVector(value, 'xyz', label);
  }
}

export function writeVec4(m: Marshal, at: Pointer, value: Vec4Input, label: string): void {
  if (!(isList(value) ? writeList(m, at, value, 4) : isObject(value) && writeXyzw(m, at, value))) {
    refuseVector(value, 'xyzw', label);
  }
}

export function writeQuat(m: Marshal, at: Pointer, value: QuatInput, label: string): void {
  if (isList(value) && value.length === 3) {
    writeVec3(m, at, value, label);
    m.core.c.quatFromEuler(at, at);
  } else {
    writeVec4(m, at, value, label);
  }
}

/** A colour may be given as text in every step, and parsing it makes garbage. */
const parsed = new Map<string, number[]>();

function parse(text: string): number[] {
  if (parsed.size === MOST_KEPT_COLORS) {
    parsed.clear();
  }
  const channels = channelsOf(text) ?? [];
  parsed.set(text, channels);
  return channels;
}

const withoutText = <Color>(value: Color | string): Color | number[] =>
  typeof value === 'string' ? (parsed.get(value) ?? parse(value)) : value;

export function writeRgb(m: Marshal, at: Pointer, given: RgbInput, label: string): void {
  const value = withoutText<Rgb | Three>(given);
  const fits = isList(value)
    ? writeList(m, at, value, 3)
    : isObject(value) && writeChannels(m, at, value);
  if (!fits) {
    refuseVector(given, 'rgb', label);
  }
}

function writeAlpha(m: Marshal, at: Pointer, value: Rgb | Rgba, label: string): boolean {
  if ('a' in value) {
    m.memory.f32[(at >> 2) + 3] = value.a;
    return isFinite(value.a);
  }
  // Leaving it out is allowed, so a misspelt one would go unnoticed.
  if ('alpha' in value) {
    refuseMember(label, 'alpha', 'r g b a');
  }
  return true;
}

export function writeRgba(m: Marshal, at: Pointer, given: RgbaInput, label: string): void {
  const value = withoutText<Rgb | Three | Four>(given);
  m.memory.f32[(at >> 2) + 3] = 1;
  const fits = isList(value)
    ? writeList(m, at, value, value.length === 3 ? 3 : 4)
    : isObject(value) && writeChannels(m, at, value) && writeAlpha(m, at, value, label);
  if (!fits) {
    refuseVector(given, 'rgba', label);
  }
}

// ---- Reading. Each fills `out`, and gives it back. ----

function readList<Out>(m: Marshal, at: Pointer, out: Out & NumberList, length: number): Out {
  const { f32 } = m.memory;
  if (out.length < length && !Array.isArray(out)) {
    refuse('out', `an array with room for ${length} numbers`, out);
  }
  for (let index = 0; index < length; index++) {
    out[index] = f32[(at >> 2) + index];
  }
  return out;
}

const isOutList = isList as (value: unknown) => value is NumberList;

export const readMatrix = <Out extends NumberList>(m: Marshal, at: Pointer, out: Out): Out =>
  readList(m, at, out, MATRIX_LENGTH);

export function readVec2<Out extends Vec2 | NumberList>(m: Marshal, at: Pointer, out: Out): Out {
  if (isOutList(out)) {
    return readList<Out>(m, at, out, 2);
  }
  out.x = m.memory.f32[at >> 2];
  out.y = m.memory.f32[(at >> 2) + 1];
  return out;
}

export function readVec3<Out extends Vec3 | NumberList>(m: Marshal, at: Pointer, out: Out): Out {
  if (isOutList(out)) {
    return readList<Out>(m, at, out, 3);
  }
  out.x = m.memory.f32[at >> 2];
  out.y = m.memory.f32[(at >> 2) + 1];
  out.z = m.memory.f32[(at >> 2) + 2];
  return out;
}

export function readQuat<Out extends Quat | NumberList>(m: Marshal, at: Pointer, out: Out): Out {
  if (isOutList(out)) {
    return readList<Out>(m, at, out, 4);
  }
  out.x = m.memory.f32[at >> 2];
  out.y = m.memory.f32[(at >> 2) + 1];
  out.z = m.memory.f32[(at >> 2) + 2];
  out.w = m.memory.f32[(at >> 2) + 3];
  return out;
}

export const readVec4 = readQuat;

export function readRgb<Out extends Rgb | NumberList>(m: Marshal, at: Pointer, out: Out): Out {
  if (isOutList(out)) {
    return readList<Out>(m, at, out, 3);
  }
  out.r = m.memory.f32[at >> 2];
  out.g = m.memory.f32[(at >> 2) + 1];
  out.b = m.memory.f32[(at >> 2) + 2];
  return out;
}

export function readRgba<Out extends Rgba | NumberList>(m: Marshal, at: Pointer, out: Out): Out {
  if (isOutList(out)) {
    return readList<Out>(m, at, out, 4);
  }
  readRgb(m, at, out);
  out.a = m.memory.f32[(at >> 2) + 3];
  return out;
}
