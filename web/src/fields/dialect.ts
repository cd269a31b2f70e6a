// Values as a game in TypeScript sees them: entities and vectors are objects, and JSON is parsed.
// A vector may also be given as a scene gives it.
import type { Core } from '../core/core.js';
import type { Entities } from '../ecs/entities.js';
import { Entity } from '../ecs/entity.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Field, Type } from './type.js';
import { isPlain, type Dialect, type Plain } from './values.js';

const FLOAT_SIZE = 4;

/** The channels of "#f80", "#ff8800" or "#ff880080", from 0 to 1. */
export function channelsOf(text: string): number[] | undefined {
  const digits = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1];
  const pairs = digits && digits.length <= 4 ? digits.replace(/./g, '$&$&') : digits;
  return pairs?.match(/../g)?.map((pair) => parseInt(pair, 16) / 255);
}

export class GameDialect implements Dialect {
  constructor(
    private readonly core: Core,
    private readonly entities: Entities,
  ) {}

  readEntity(at: Pointer): Entity | null {
    return this.entities.read(at);
  }

  writeEntity(at: Pointer, value: unknown): boolean {
    const fits = value === null || value instanceof Entity;
    if (fits) {
      this.entities.write(at, value);
    }
    return fits;
  }

  readVector({ names }: Field, at: Pointer): Plain {
    const vector: Plain = {};
    for (let index = 0; index < names.length; index++) {
      vector[names[index]] = this.core.heap.f32(at + index * FLOAT_SIZE);
    }
    return vector;
  }

  private writePart(at: Pointer, index: number, part: unknown): boolean {
    const fits = index >= 0 && typeof part === 'number' && Number.isFinite(Math.fround(part));
    if (fits) {
      this.core.heap.setF32(at + index * FLOAT_SIZE, part);
    }
    return fits;
  }

  private writeList({ kind, names }: Field, at: Pointer, parts: unknown[]): boolean {
    const isShort = parts.length === 3 && names.length === 4;
    let fits = isShort || parts.length === names.length;
    for (let index = 0; fits && index < parts.length; index++) {
      fits = this.writePart(at, index, parts[index]);
    }
    if (fits && isShort && kind === abi.KIND_ROTATION) {
      this.core.c.quatFromEuler(at, at);
    } else if (fits && isShort) {
      this.writePart(at, 3, 1);
    }
    return fits;
  }

  writeVector(field: Field, at: Pointer, value: unknown): boolean {
    const isColor = field.kind === abi.KIND_RGB || field.kind === abi.KIND_RGBA;
    const parts = isColor && typeof value === 'string' ? channelsOf(value) : value;
    if (!isPlain(parts)) {
      return Array.isArray(parts) && this.writeList(field, at, parts);
    }
    for (const name in parts) {
      if (
        parts[name] !== undefined &&
        !this.writePart(at, field.names.indexOf(name), parts[name])
      ) {
        return false;
      }
    }
    return true;
  }

  readJson(text: string): unknown {
    return JSON.parse(text);
  }

  textOfJson(value: unknown): string | undefined {
    return JSON.stringify(value);
  }

  complete(type: Type, at: Pointer, given: Plain): void {
    let [low, high] = [0, 0];
    for (const { name, index } of type.fields) {
      const bit = Number((given[name] ?? null) !== null) << index;
      low |= index < 32 ? bit : 0;
      high |= index < 32 ? 0 : bit;
    }
    this.core.c.pageComplete(type.at, at, low, high);
  }
}
