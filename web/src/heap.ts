// Reading and writing the module's memory. A view that it gives lasts until the memory next grows,
// which any call into C may make it do.
import type { Exports, Pointer } from './exports.js';
import * as abi from './generated/abi.js';

export const POINTER_SIZE = 4;
const SMALL_COPY = 64;

export type Triple = [number, number, number];

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Somewhere to put what C is given. */
export interface Room {
  /** Zeroed bytes. */
  take(size: number): Pointer;
  text(text: string): Pointer;
}

/** Thrown through C on purpose, and so not to be taken for a failure. */
export class Unwind extends Error {}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const messageOf = (thrown: unknown): string =>
  thrown instanceof Error ? thrown.message : String(thrown);

export class Heap {
  /** Set once the module is instantiated, and so before it calls any import. */
  exports!: Exports;
  private whole: DataView = new DataView(new ArrayBuffer(0));
  /** Growing the memory empties this, which is far quicker to notice than another buffer. */
  private witness: Uint8Array = new Uint8Array();

  get view(): DataView {
    if (this.witness.length === 0) {
      this.whole = new DataView(this.exports.memory.buffer);
      this.witness = new Uint8Array(this.whole.buffer);
    }
    return this.whole;
  }

  bool(at: Pointer): boolean {
    return this.view.getUint8(at) !== 0;
  }
  u32(at: Pointer): number {
    return this.view.getUint32(at, true);
  }
  u64(at: Pointer): bigint {
    return this.view.getBigUint64(at, true);
  }
  f32(at: Pointer): number {
    return this.view.getFloat32(at, true);
  }
  triple(at: Pointer): Triple {
    return [this.f32(at), this.f32(at + 4), this.f32(at + 8)];
  }

  area(at: Pointer): Area {
    const { x, y, width, height } = abi.pixelRect;
    return {
      x: this.u32(at + x),
      y: this.u32(at + y),
      width: this.u32(at + width),
      height: this.u32(at + height),
    };
  }

  bytes(at: Pointer, count: number): Uint8Array {
    return new Uint8Array(this.view.buffer, at >>> 0, count);
  }
  floats(at: Pointer, count: number): Float32Array {
    return new Float32Array(this.view.buffer, at >>> 0, count);
  }
  words(at: Pointer, count: number): Uint32Array {
    return new Uint32Array(this.view.buffer, at >>> 0, count);
  }

  text(at: Pointer): string {
    const rest = new Uint8Array(this.view.buffer, at >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Reads each item of an array of structs. */
  list<Item>(at: Pointer, count: number, size: number, read: (item: Pointer) => Item): Item[] {
    return Array.from({ length: count }, (_, index) => read(at + index * size));
  }

  setBool(at: Pointer, value: boolean): void {
    this.view.setUint8(at, Number(value));
  }
  setU32(at: Pointer, value: number): void {
    this.view.setUint32(at, value, true);
  }
  setU64(at: Pointer, value: bigint): void {
    this.view.setBigUint64(at, value, true);
  }
  setF32(at: Pointer, value: number): void {
    this.view.setFloat32(at, value, true);
  }
  setFloats(at: Pointer, values: ArrayLike<number>): void {
    this.floats(at, values.length).set(values);
  }

  copy(to: Pointer, from: Pointer, size: number): void {
    const { view } = this;
    // For a few words, a loop is several times quicker than `copyWithin`.
    if (size <= SMALL_COPY && size % 4 === 0) {
      for (let offset = 0; offset < size; offset += 4) {
        view.setInt32(to + offset, view.getInt32(from + offset, true), true);
      }
    } else {
      this.witness.copyWithin(to, from, from + size);
    }
  }

  /** An array of strings that ends with NULL. */
  texts(texts: readonly string[], room: Room): Pointer {
    const array = room.take((texts.length + 1) * POINTER_SIZE);
    for (let index = 0; index < texts.length; index++) {
      this.setU32(array + index * POINTER_SIZE, room.text(texts[index]));
    }
    return array;
  }

  /** Fills an array of `size` chars with as much as fits. */
  setText(at: Pointer, size: number, text: string): void {
    const { written } = encoder.encodeInto(text, this.bytes(at, size - 1));
    this.view.setUint8(at + written, 0);
  }

  /** Runs an import that can fail. What it throws goes into a seam_error, and it then gives 0. */
  attempt(error: Pointer, work: () => unknown): number {
    try {
      const result = work();
      return typeof result === 'number' ? result : 1;
    } catch (thrown) {
      return this.fail(error, thrown);
    }
  }

  /** The same for an import that has caught it, as one does that must not make a closure. */
  fail(error: Pointer, thrown: unknown): number {
    if (thrown instanceof Unwind) {
      throw thrown;
    }
    this.setU32(error + abi.error.code, abi.ERROR_UNAVAILABLE);
    this.setText(error + abi.error.message, abi.error.SIZE - abi.error.message, messageOf(thrown));
    return 0;
  }

  /** Gives `work` memory that lasts for the call. */
  borrow<Result>(work: (blocks: Blocks) => Result): Result {
    const blocks = new Blocks(this);
    try {
      return work(blocks);
    } finally {
      blocks.free();
    }
  }
}

/** Zeroed blocks of the module's memory that are freed together. */
export class Blocks implements Room {
  private readonly taken: Pointer[] = [];

  constructor(private readonly heap: Heap) {}

  take(size: number): Pointer {
    const block = this.heap.exports.malloc(size + 1) >>> 0;
    if (block === 0) {
      throw new Error('out of memory');
    }
    this.taken.push(block);
    this.heap.bytes(block, size + 1).fill(0);
    return block;
  }

  text(text: string): Pointer {
    const bytes = encoder.encode(text);
    const block = this.take(bytes.length);
    this.heap.bytes(block, bytes.length).set(bytes);
    return block;
  }

  free(): void {
    for (const block of this.taken.splice(0)) {
      this.heap.exports.free(block);
    }
  }
}
