// C structs as plain objects and back, by their field tables.
import type { Pointer } from './exports.js';
import * as abi from './generated/abi.js';
import { POINTER_SIZE, type Blocks, type Heap } from './heap.js';

/** By its name if it has one, and else by its id. */
export type Entity = string | bigint;
export type Value = boolean | number | Entity | null | Value[] | Fields;
export interface Fields {
  [name: string]: Value | undefined;
}

interface Field {
  name: string;
  kind: number;
  offset: number;
  presence: number;
  /** Of the seam_field. */
  at: Pointer;
}

const FLOAT_COUNTS = new Map([
  [abi.KIND_VEC2, 2],
  [abi.KIND_VEC3, 3],
  [abi.KIND_ROTATION, 4],
  [abi.KIND_RGB, 3],
  [abi.KIND_RGBA, 4],
]);
const TEXT_KINDS = [abi.KIND_STRING, abi.KIND_ASSET, abi.KIND_JSON];

const isFields = (value: Value): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export class Values {
  constructor(
    private readonly heap: Heap,
    private readonly world: Pointer,
  ) {}

  // ---- Tables ----

  private fieldAt(at: Pointer): Field {
    const { heap } = this;
    const name = heap.u32(at + abi.field.name);
    return {
      at,
      name: name ? heap.text(name) : '',
      kind: heap.u32(at + abi.field.kind),
      offset: heap.u32(at + abi.field.offset),
      presence: heap.u32(at + abi.field.presence),
    };
  }

  private fieldsOf(type: Pointer): Field[] {
    const { heap } = this;
    return heap.list(
      heap.u32(type + abi.type.fields),
      heap.u32(type + abi.type.fieldCount),
      abi.field.SIZE,
      (at) => this.fieldAt(at),
    );
  }

  namesOf(type: Pointer): string[] {
    return this.fieldsOf(type).map((field) => field.name);
  }

  private choicesOf(field: Field): string[] {
    const choices = [];
    for (
      let at = this.heap.u32(field.at + abi.field.choices);
      this.heap.u32(at) !== 0;
      at += POINTER_SIZE
    ) {
      choices.push(this.heap.text(this.heap.u32(at)));
    }
    return choices;
  }

  private elementOf(field: Field): [Field, number] {
    const element = this.heap.u32(field.at + abi.field.element);
    return [this.fieldAt(element), this.heap.exports.seam_field_size(element)];
  }

  // ---- Entities ----

  entityOf(id: bigint): Entity | null {
    const name = id === 0n ? 0 : this.heap.exports.seam_entity_name(this.world, id);
    return name ? this.heap.text(name) : id === 0n ? null : id;
  }

  idOf(entity: Entity | null): bigint {
    if (typeof entity !== 'string') {
      return entity ?? 0n;
    }
    const id = this.heap.borrow((blocks) =>
      this.heap.exports.seam_entity_find(this.world, blocks.text(entity)),
    );
    if (id === 0n) {
      throw new Error(`there is no entity "${entity}"`);
    }
    return id;
  }

  // ---- Reading ----

  read(type: Pointer, value: Pointer): Fields {
    const isSet = (field: Field): boolean =>
      field.presence === 0 || this.heap.bool(value + field.presence - 1);
    return Object.fromEntries(
      this.fieldsOf(type)
        .filter(isSet)
        .map((field) => [field.name, this.readItem(field, value + field.offset)]),
    );
  }

  private readElements(field: Field, items: Pointer, count: number): Value[] {
    const [element, size] = this.elementOf(field);
    return this.heap.list(items, count, size, (item) => this.readItem(element, item));
  }

  private readMap(field: Field, at: Pointer): Fields {
    const { heap } = this;
    const count = heap.u32(at + abi.map.count);
    const keys = heap.list(heap.u32(at + abi.map.keys), count, POINTER_SIZE, (key) =>
      heap.text(heap.u32(key)),
    );
    const values = this.readElements(field, heap.u32(at + abi.map.values), count);
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }

  private readItem(field: Field, at: Pointer): Value {
    const { heap } = this;
    if (TEXT_KINDS.includes(field.kind)) {
      return heap.u32(at) ? heap.text(heap.u32(at)) : null;
    }
    switch (field.kind) {
      case abi.KIND_BOOL:
        return heap.bool(at);
      case abi.KIND_INT:
        return heap.u32(at) | 0;
      case abi.KIND_FLOAT:
        return heap.f32(at);
      case abi.KIND_DOUBLE:
        return heap.view.getFloat64(at, true);
      case abi.KIND_ENUM:
        return this.choicesOf(field).at(heap.u32(at)) ?? null;
      case abi.KIND_ENTITY:
        return this.entityOf(heap.u64(at));
      case abi.KIND_STRUCT:
        return this.read(heap.u32(field.at + abi.field.type), at);
      case abi.KIND_LIST:
        return this.readElements(
          field,
          heap.u32(at + abi.list.items),
          heap.u32(at + abi.list.count),
        );
      case abi.KIND_MAP:
        return this.readMap(field, at);
      default:
        return [...heap.floats(at, FLOAT_COUNTS.get(field.kind) ?? 0)];
    }
  }

  // ---- Writing ----

  /** A struct that starts from the type's defaults. Throws for what does not fit its table. */
  make(type: Pointer, given: Fields, blocks: Blocks): Pointer {
    const size = this.heap.u32(type + abi.type.size);
    const defaults = this.heap.u32(type + abi.type.defaults);
    const value = blocks.take(size);
    if (defaults) {
      this.heap.bytes(value, size).set(this.heap.bytes(defaults, size));
    }
    this.write(type, value, given, blocks);
    return value;
  }

  private write(type: Pointer, value: Pointer, given: Fields, blocks: Blocks): void {
    const fields = this.fieldsOf(type);
    for (const [name, item] of Object.entries(given)) {
      const field = fields.find((each) => each.name === name);
      if (!field) {
        throw new Error(
          `there is no field "${name}"; there are ${fields.map((each) => each.name).join(', ')}`,
        );
      }
      if (item !== undefined && item !== null) {
        this.writeItem(field, value + field.offset, item, blocks);
        if (field.presence) {
          this.heap.setBool(value + field.presence - 1, true);
        }
      }
    }
  }

  private makeElements(field: Field, values: (Value | undefined)[], blocks: Blocks): Pointer {
    const [element, size] = this.elementOf(field);
    const items = blocks.take(size * values.length);
    values.forEach((value, index) => {
      this.writeItem({ ...element, name: field.name }, items + index * size, value ?? null, blocks);
    });
    return items;
  }

  private writeNumber(field: Field, at: Pointer, value: number): boolean {
    if (field.kind === abi.KIND_INT && (value | 0) === value) {
      this.heap.setU32(at, value);
    } else if (field.kind === abi.KIND_FLOAT) {
      this.heap.setFloats(at, [value]);
    } else if (field.kind === abi.KIND_DOUBLE) {
      this.heap.view.setFloat64(at, value, true);
    } else {
      return false;
    }
    return Number.isFinite(value);
  }

  private writeWord(field: Field, at: Pointer, value: Entity, blocks: Blocks): boolean {
    if (field.kind === abi.KIND_ENTITY) {
      const id = this.idOf(value);
      this.heap.view.setBigUint64(at, id, true);
    } else if (field.kind === abi.KIND_ENUM && this.choicesOf(field).includes(String(value))) {
      this.heap.setU32(at, this.choicesOf(field).indexOf(String(value)));
    } else if (TEXT_KINDS.includes(field.kind)) {
      this.heap.setU32(at, blocks.text(String(value)));
    } else {
      return false;
    }
    return true;
  }

  private writeMany(field: Field, at: Pointer, value: Value, blocks: Blocks): boolean {
    const { heap } = this;
    if (Array.isArray(value) && field.kind === abi.KIND_LIST) {
      heap.setU32(at + abi.list.items, this.makeElements(field, value, blocks));
      heap.setU32(at + abi.list.count, value.length);
    } else if (
      Array.isArray(value) &&
      value.length === FLOAT_COUNTS.get(field.kind) &&
      value.every(Number.isFinite)
    ) {
      heap.setFloats(at, value as number[]);
    } else if (isFields(value) && field.kind === abi.KIND_STRUCT) {
      this.write(heap.u32(field.at + abi.field.type), at, value, blocks);
    } else if (isFields(value) && field.kind === abi.KIND_MAP) {
      heap.setU32(
        at + abi.map.keys,
        blocks.pointers(Object.keys(value).map((key) => blocks.text(key))),
      );
      heap.setU32(at + abi.map.values, this.makeElements(field, Object.values(value), blocks));
      heap.setU32(at + abi.map.count, Object.keys(value).length);
    } else {
      return false;
    }
    return true;
  }

  private writeItem(field: Field, at: Pointer, value: Value, blocks: Blocks): void {
    let fits;
    if (typeof value === 'boolean') {
      fits = field.kind === abi.KIND_BOOL;
      this.heap.setBool(at, value);
    } else if (typeof value === 'number') {
      fits = this.writeNumber(field, at, value);
    } else if (typeof value === 'object') {
      fits = this.writeMany(field, at, value, blocks);
    } else {
      fits = this.writeWord(field, at, value, blocks);
    }
    if (!fits) {
      throw new Error(
        `the field "${field.name}" cannot hold that ${Array.isArray(value) ? 'list' : typeof value}`,
      );
    }
  }
}
