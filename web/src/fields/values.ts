// C structs as plain objects and back, by their field tables.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { POINTER_SIZE, type Heap, type Room } from '../heap.js';
import { PARTS, type Field, type Type } from './type.js';

export type Plain = Record<string, unknown>;

/** The kinds that a game in TypeScript and the page of a site each show in their own way. */
export interface Dialect {
  readEntity(at: Pointer): unknown;
  readVector(field: Field, at: Pointer): unknown;
  readJson(text: string): unknown;
  /** Each returns whether the value fits. */
  writeEntity(at: Pointer, value: unknown): boolean;
  writeVector(field: Field, at: Pointer, value: unknown): boolean;
  /** Undefined when it does not fit. */
  textOfJson(value: unknown): string | undefined;
  /** Sets the defaults that depend on which fields were given. */
  complete?(type: Type, at: Pointer, given: Plain): void;
}

export const isPlain = (value: unknown): value is Plain =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const describe = (value: unknown): string =>
  Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value;

function refuse(field: Field, value: unknown): never {
  const choices = field.kind === abi.KIND_ENUM ? `; it is one of ${field.names.join(', ')}` : '';
  throw new TypeError(`the field "${field.name}" cannot hold that ${describe(value)}${choices}`);
}

function refuseName(type: Type, name: string): never {
  throw new TypeError(
    `there is no field "${name}"; there are ${[...type.byName.keys()].join(', ')}`,
  );
}

export class Values {
  constructor(
    private readonly heap: Heap,
    private readonly dialect: Dialect,
  ) {}

  // ---- Reading ----

  isSet(field: Field, struct: Pointer): boolean {
    return field.presence === 0 || this.heap.bool(struct + field.presence - 1);
  }

  read(type: Type, struct: Pointer): Plain {
    const value: Plain = {};
    for (const field of type.fields) {
      if (this.isSet(field, struct)) {
        value[field.name] = this.readItem(field, struct + field.offset);
      }
    }
    return value;
  }

  private readElements(element: Field, items: Pointer, count: number): unknown[] {
    return this.heap.list(items, count, element.size, (item) => this.readItem(element, item));
  }

  private readMany({ kind }: Field, element: Field, at: Pointer): unknown {
    const { heap } = this;
    if (kind === abi.KIND_LIST) {
      return this.readElements(
        element,
        heap.u32(at + abi.list.items),
        heap.u32(at + abi.list.count),
      );
    }
    const count = heap.u32(at + abi.map.count);
    const values = this.readElements(element, heap.u32(at + abi.map.values), count);
    const keys = heap.list(heap.u32(at + abi.map.keys), count, POINTER_SIZE, (key) =>
      heap.text(heap.u32(key)),
    );
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }

  readItem(field: Field, at: Pointer): unknown {
    const { heap, dialect } = this;
    switch (field.kind) {
      case abi.KIND_DOUBLE:
        return heap.view.getFloat64(at, true);
      case abi.KIND_FLOAT:
        return heap.f32(at);
      case abi.KIND_INT:
        return heap.u32(at) | 0;
      case abi.KIND_BOOL:
        return heap.bool(at);
      case abi.KIND_ENUM:
        return field.names.at(heap.u32(at)) ?? null;
      case abi.KIND_ENTITY:
        return dialect.readEntity(at);
      case abi.KIND_STRING:
      case abi.KIND_ASSET:
        return heap.u32(at) ? heap.text(heap.u32(at)) : null;
      case abi.KIND_JSON:
        return heap.u32(at) ? dialect.readJson(heap.text(heap.u32(at))) : null;
    }
    if (field.element) {
      return this.readMany(field, field.element, at);
    }
    return field.type ? this.read(field.type, at) : dialect.readVector(field, at);
  }

  // ---- Writing. It throws for what does not fit the table. ----

  /** A struct in `room` that starts from the type's defaults. */
  make(type: Type, given: Plain, room: Room): Pointer {
    const struct = room.take(type.size);
    this.fill(type, struct, given, room);
    return struct;
  }

  /** Gives how many fields were given. */
  fill(type: Type, zeroed: Pointer, given: Plain, room: Room): number {
    if (type.defaults) {
      this.heap.copy(zeroed, type.defaults, type.size);
    }
    const count = this.write(type, zeroed, given, room);
    if (type.hasComplete) {
      this.dialect.complete?.(type, zeroed, given);
    }
    return count;
  }

  /** Changes the fields that are given, and gives how many that is. */
  write(type: Type, struct: Pointer, given: Plain, room: Room): number {
    let count = 0;
    for (const name in given) {
      const field = type.byName.get(name) ?? refuseName(type, name);
      const value = given[name];
      if (value !== undefined) {
        count += Number(this.writeField(field, struct, value, room));
      }
    }
    return count;
  }

  /** Null unsets a field that can be unset, and leaves any other. Returns whether it was written. */
  writeField(field: Field, struct: Pointer, value: unknown, room: Room): boolean {
    const isWritten = this.writeItem(field, struct + field.offset, value, room);
    if (!isWritten && value !== null) {
      refuse(field, value);
    }
    if (field.presence) {
      this.heap.setBool(struct + field.presence - 1, value !== null);
    }
    return isWritten;
  }

  private makeElements(element: Field, values: unknown[], room: Room): Pointer {
    const items = room.take(element.size * values.length);
    values.forEach((value, index) => {
      const at = items + index * element.size;
      if (element.type && isPlain(value)) {
        this.fill(element.type, at, value, room);
      } else if (!this.writeItem(element, at, value, room)) {
        refuse(element, value);
      }
    });
    return items;
  }

  private writeMany(
    field: Field,
    element: Field,
    at: Pointer,
    value: unknown,
    room: Room,
  ): boolean {
    const { heap } = this;
    if (field.kind === abi.KIND_LIST && Array.isArray(value)) {
      heap.setU32(at + abi.list.items, this.makeElements(element, value, room));
      heap.setU32(at + abi.list.count, value.length);
      return true;
    }
    if (field.kind === abi.KIND_MAP && isPlain(value)) {
      heap.setU32(at + abi.map.keys, heap.texts(Object.keys(value), room));
      heap.setU32(at + abi.map.values, this.makeElements(element, Object.values(value), room));
      heap.setU32(at + abi.map.count, Object.keys(value).length);
      return true;
    }
    return false;
  }

  private writeNumber({ kind }: Field, at: Pointer, value: number): boolean {
    if (kind === abi.KIND_DOUBLE) {
      this.heap.view.setFloat64(at, value, true);
      return Number.isFinite(value);
    }
    if (kind === abi.KIND_FLOAT) {
      this.heap.setF32(at, value);
      return Number.isFinite(Math.fround(value));
    }
    this.heap.setU32(at, value);
    return (value | 0) === value;
  }

  private writeText(at: Pointer, text: unknown, room: Room): boolean {
    this.heap.setU32(at, typeof text === 'string' ? room.text(text) : 0);
    return typeof text === 'string' || text === null;
  }

  private writeItem(field: Field, at: Pointer, value: unknown, room: Room): boolean {
    const { heap, dialect } = this;
    switch (field.kind) {
      case abi.KIND_DOUBLE:
      case abi.KIND_FLOAT:
      case abi.KIND_INT:
        return typeof value === 'number' && this.writeNumber(field, at, value);
      case abi.KIND_ENTITY:
        return dialect.writeEntity(at, value);
      case abi.KIND_STRING:
      case abi.KIND_ASSET:
        return this.writeText(at, value, room);
      case abi.KIND_JSON:
        return this.writeText(at, value === null ? null : dialect.textOfJson(value), room);
    }
    if (field.kind === abi.KIND_BOOL && typeof value === 'boolean') {
      heap.setBool(at, value);
    } else if (field.kind === abi.KIND_ENUM && field.names.includes(value as string)) {
      heap.setU32(at, field.names.indexOf(value as string));
    } else if (field.type && isPlain(value)) {
      this.write(field.type, at, value, room);
    } else if (field.element) {
      return this.writeMany(field, field.element, at, value, room);
    } else {
      return PARTS.has(field.kind) && dialect.writeVector(field, at, value);
    }
    return true;
  }
}
