// C's field tables, read once.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { POINTER_SIZE, type Heap } from '../heap.js';

export interface Field {
  /** Of the seam_field. */
  at: Pointer;
  name: string;
  help: string;
  kind: number;
  /** Its place among its type's fields. */
  index: number;
  offset: number;
  size: number;
  /** 1 + the offset of the bool that says whether it is set; 0 when it always is. */
  presence: number;
  /** The names of a vector's floats, or of an enum's values. */
  names: readonly string[];
  /** Of a struct. */
  type?: Type;
  /** Of a list or a map. */
  element?: Field;
}

export interface Type {
  /** Of the seam_type. */
  at: Pointer;
  name: string;
  help: string;
  size: number;
  defaults: Pointer;
  hasComplete: boolean;
  fields: readonly Field[];
  byName: ReadonlyMap<string, Field>;
}

export const PARTS = new Map([
  [abi.KIND_VEC2, ['x', 'y']],
  [abi.KIND_VEC3, ['x', 'y', 'z']],
  [abi.KIND_ROTATION, ['x', 'y', 'z', 'w']],
  [abi.KIND_RGB, ['r', 'g', 'b']],
  [abi.KIND_RGBA, ['r', 'g', 'b', 'a']],
]);

export class Types {
  private readonly known = new Map<Pointer, Type>();

  constructor(private readonly heap: Heap) {}

  private textAt(at: Pointer): string {
    return this.heap.u32(at) ? this.heap.text(this.heap.u32(at)) : '';
  }

  private *choicesAt(choices: Pointer): Generator<string> {
    for (let at = choices; at !== 0 && this.heap.u32(at) !== 0; at += POINTER_SIZE) {
      yield this.textAt(at);
    }
  }

  /** An element has no name of its own, and takes that of its list. */
  private readField(at: Pointer, index: number, name = this.textAt(at + abi.field.name)): Field {
    const { heap } = this;
    const kind = heap.u32(at + abi.field.kind);
    const type = heap.u32(at + abi.field.type);
    const element = heap.u32(at + abi.field.element);
    return {
      at,
      name,
      help: this.textAt(at + abi.field.help),
      kind,
      index,
      offset: heap.u32(at + abi.field.offset),
      size: heap.exports.seam_field_size(at),
      presence: heap.u32(at + abi.field.presence),
      names: PARTS.get(kind) ?? [...this.choicesAt(heap.u32(at + abi.field.choices))],
      type: type ? this.get(type) : undefined,
      element: element ? this.readField(element, 0, name) : undefined,
    };
  }

  private read(at: Pointer): Type {
    const { heap } = this;
    const fields: Field[] = [];
    const byName = new Map<string, Field>();
    const type = {
      at,
      name: this.textAt(at + abi.type.name),
      help: this.textAt(at + abi.type.help),
      size: heap.u32(at + abi.type.size),
      defaults: heap.u32(at + abi.type.defaults),
      hasComplete: heap.u32(at + abi.type.complete) !== 0,
      fields,
      byName,
    };
    // It is known before its fields are read, since it may hold a list of itself.
    this.known.set(at, type);
    for (let index = 0; index < heap.u32(at + abi.type.fieldCount); index++) {
      const field = this.readField(heap.u32(at + abi.type.fields) + index * abi.field.SIZE, index);
      fields.push(field);
      byName.set(field.name, field);
    }
    return type;
  }

  get(at: Pointer): Type {
    return this.known.get(at) ?? this.read(at);
  }
}
