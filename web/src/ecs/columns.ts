// A run's components as typed arrays, for the hottest loops.
import { SeamError } from '../core/errors.js';
import type { Memory } from '../core/memory.js';
import type { Pointer } from '../exports.js';
import type { Field, Type } from '../fields/type.js';
import * as abi from '../generated/abi.js';
import type { Entity } from './entity.js';

export type NumberArray = Float64Array | Float32Array | Int32Array | Uint8Array;

/**
 * One field of all the components in a run: that of the entity in row `r` is `array[r * stride]`.
 * The fields after it follow in the same array, for as long as they are of its kind.
 */
export interface Column {
  /** It is the engine's own memory, so use it only during the call that it was given to. */
  readonly array: NumberArray;
  readonly stride: number;
}

type Columnless = string | Entity | readonly unknown[] | null | undefined;

/** A column for each number and boolean of a component, also inside its vectors and structs. */
export type Columns<Fields> = {
  readonly [
    Name in keyof Fields as [Extract<Fields[Name], Columnless>] extends [never] ? Name : never
  ]: Fields[Name] extends number | boolean ? Column : Columns<Fields[Name]>;
};

/** Where the run in hand is. A `base` of 0 is none. */
export interface Stretch {
  base: Pointer;
  span: number;
}

const ARRAYS = new Map<number, keyof Omit<Memory, 'cover'>>([
  [abi.KIND_DOUBLE, 'f64'],
  [abi.KIND_FLOAT, 'f32'],
  [abi.KIND_INT, 'i32'],
  [abi.KIND_BOOL, 'u8'],
]);

/** Enough for the runs of a large world, whose starts move as entities come and go. */
const MOST_KEPT_ARRAYS = 1 << 14;

class FieldColumn implements Column {
  readonly stride: number;
  private readonly width: number;
  /** By the run's address, so that a steady frame makes none. */
  private readonly kept = new Map<number, NumberArray>();

  constructor(
    private readonly memory: Memory,
    private readonly kind: keyof Omit<Memory, 'cover'>,
    private readonly stretch: Stretch,
    private readonly offset: number,
    size: number,
  ) {
    this.width = memory[kind].BYTES_PER_ELEMENT;
    this.stride = size / this.width;
  }

  get array(): NumberArray {
    const { base, span } = this.stretch;
    if (base === 0) {
      throw new SeamError(
        'stale',
        'a column can be used only during the call that it was given to',
      );
    }
    const first = ((base + this.offset) / this.width) | 0;
    const length = span * this.stride - this.offset / this.width;
    // One from before the memory grew is empty.
    const kept = this.kept.get(first);
    if (kept !== undefined && kept.length >= length) {
      return kept;
    }
    if (this.kept.size >= MOST_KEPT_ARRAYS) {
      this.kept.clear();
    }
    const array = this.memory[this.kind].subarray(first, first + length);
    this.kept.set(first, array);
    return array;
  }
}

export function createColumns(memory: Memory, whole: Type, stretch: Stretch): object {
  const columnOf = (kind: number, offset: number): Column | undefined => {
    const array = ARRAYS.get(kind);
    return array && new FieldColumn(memory, array, stretch, offset, whole.size);
  };
  const ofField = (field: Field, offset: number): object | undefined => {
    if (field.type) {
      return ofType(field.type, offset);
    }
    if (field.kind === abi.KIND_ENUM || field.names.length === 0) {
      return columnOf(field.kind, offset);
    }
    return Object.fromEntries(
      field.names.map((name, index) => [name, columnOf(abi.KIND_FLOAT, offset + 4 * index)]),
    );
  };
  const ofType = (type: Type, struct: number): object =>
    Object.fromEntries(
      type.fields
        .filter((field) => field.presence === 0)
        .map((field) => [field.name, ofField(field, struct + field.offset)] as const)
        .filter(([, column]) => column !== undefined),
    );
  return ofType(whole, 0);
}
