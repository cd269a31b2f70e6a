// Makes C's field table of a shape, so that the engine loads, saves and shows it as any other.
import type { Core } from '../core/core.js';
import { readError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { Blocks } from '../heap.js';
import { field, FieldKind, type FieldShape, type Shape } from './define.js';
import type { Type, Types } from './type.js';
import { isPlain, type Values } from './values.js';

export interface TypeOptions {
  /** One line, for the inspector and the schema. */
  help?: string;
  /** It is working state, which saving leaves out. */
  transient?: boolean;
}

const WIDE_KINDS = [abi.KIND_DOUBLE, abi.KIND_ENTITY, abi.KIND_STRUCT];

const roundUp = (size: number, alignment: number): number =>
  Math.ceil(size / alignment) * alignment;

function kindOf(name: string, given: FieldShape): FieldKind<unknown> {
  if (given instanceof FieldKind) {
    return given;
  }
  switch (typeof given) {
    case 'boolean':
      return field.boolean(given);
    case 'number':
      return field.number(given);
    case 'string':
      return field.string(given);
  }
  if (!isPlain(given)) {
    throw new TypeError(
      `the field "${name}" needs a default that is a boolean, a number, a string or an object, ` +
        'or a kind such as field.vec3(), field.list(0) or field.entity()',
    );
  }
  return new FieldKind(abi.KIND_STRUCT, undefined, { element: given });
}

export class Tables {
  /** Tables are borrowed, so they last as long as the game. */
  private readonly room: Blocks;

  constructor(
    private readonly core: Core,
    private readonly types: Types,
    private readonly values: Values,
  ) {
    this.room = new Blocks(core.heap);
  }

  private writeText(at: Pointer, text: string | undefined): void {
    this.core.heap.setU32(at, text === undefined ? 0 : this.room.text(text));
  }

  private writeField(at: Pointer, name: string, { kind, details }: FieldKind<unknown>): void {
    const { heap } = this.core;
    const { help, minimum, maximum, choices, element, asset } = details;
    heap.setU32(at + abi.field.kind, kind);
    heap.setU32(at + abi.field.asset, asset ?? 0);
    heap.setU32(at + abi.field.choices, choices ? heap.texts(choices, this.room) : 0);
    this.writeText(at + abi.field.help, help);
    if (minimum !== undefined || maximum !== undefined) {
      heap.view.setFloat64(at + abi.field.minimum, minimum ?? -Infinity, true);
      heap.view.setFloat64(at + abi.field.maximum, maximum ?? Infinity, true);
    }
    if (kind === abi.KIND_STRUCT) {
      heap.setU32(at + abi.field.type, this.make(name, element as Shape).at);
    } else if (element !== undefined) {
      const item = this.room.take(abi.field.SIZE);
      this.writeField(item, name, kindOf(name, element));
      heap.setU32(at + abi.field.element, item);
    }
  }

  /** Gives the size of the struct. */
  private writeFields(fields: Pointer, kinds: [string, FieldKind<unknown>][]): number {
    const { heap } = this.core;
    let [end, widest] = [0, 1];
    kinds.forEach(([name, kind], index) => {
      const at = fields + index * abi.field.SIZE;
      this.writeText(at + abi.field.name, name);
      this.writeField(at, name, kind);
      const size = heap.exports.seam_field_size(at);
      const alignment = WIDE_KINDS.includes(kind.kind) ? 8 : Math.min(size, 4);
      heap.setU32(at + abi.field.offset, roundUp(end, alignment));
      end = roundUp(end, alignment) + size;
      widest = Math.max(widest, alignment);
    });
    return roundUp(Math.max(end, 1), widest);
  }

  private writeDefaults(type: Type, kinds: [string, FieldKind<unknown>][]): void {
    type.fields.forEach((each, index) => {
      if (each.type) {
        this.core.heap.copy(type.defaults + each.offset, each.type.defaults, each.size);
      } else {
        this.values.writeField(each, type.defaults, kinds[index][1].initial, this.room);
      }
    });
  }

  make(name: string, shape: Shape, options: TypeOptions = {}): Type {
    const { c, heap, scratch } = this.core;
    const kinds = Object.entries(shape).map(([key, given]): [string, FieldKind<unknown>] => [
      key,
      kindOf(key, given),
    ]);
    const at = this.room.take(abi.type.SIZE);
    const fields = this.room.take(kinds.length * abi.field.SIZE);
    const size = this.writeFields(fields, kinds);
    this.writeText(at + abi.type.name, name);
    this.writeText(at + abi.type.help, options.help);
    heap.setU32(at + abi.type.size, size);
    heap.setU32(at + abi.type.fields, fields);
    heap.setU32(at + abi.type.fieldCount, kinds.length);
    heap.setU32(at + abi.type.defaults, this.room.take(size));
    heap.setBool(at + abi.type.transient, options.transient ?? false);
    const error = scratch.take(abi.error.SIZE);
    if (!c.typeCheck(at, error)) {
      throw readError(heap, error);
    }
    const type = this.types.get(at);
    this.writeDefaults(type, kinds);
    return type;
  }
}
