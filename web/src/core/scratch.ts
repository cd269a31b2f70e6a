// Memory for the arguments of a call. It is a stack, so that a call makes no garbage.
import type { Pointer } from '../exports.js';
import { Blocks, type Heap, type Room } from '../heap.js';
import type { Memory } from './memory.js';

const SIZE = 1 << 16;
const ALIGNMENT = 8;

export class Scratch implements Room {
  private readonly start: Pointer;
  private top = 0;
  /** What lies below belongs to a call that has not returned. */
  private floor = 0;
  /** What did not fit, with the top at the time. */
  private readonly overflow: { top: number; blocks: Blocks }[] = [];

  constructor(
    private readonly heap: Heap,
    private readonly memory: Memory,
  ) {
    this.start = new Blocks(heap).take(SIZE);
  }

  private spill(): Blocks {
    const blocks = new Blocks(this.heap);
    this.overflow.push({ top: this.top, blocks });
    this.top += ALIGNMENT;
    return blocks;
  }

  take(size: number): Pointer {
    const end = this.top + ((size + ALIGNMENT) & -ALIGNMENT);
    if (size > SIZE || end > SIZE) {
      return this.spill().take(size);
    }
    const block = this.start + this.top;
    const { f64 } = this.memory;
    // For a few words, a loop is several times quicker than `fill`.
    for (let at = block; at < this.start + end; at += ALIGNMENT) {
      f64[at >> 3] = 0;
    }
    this.top = end;
    return block;
  }

  /** Tags and key codes are passed in every step, and an encoder would make garbage of each. */
  text(text: string): Pointer {
    const block = this.take(text.length);
    const { u8 } = this.memory;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) {
        return this.spill().text(text);
      }
      u8[block + index] = code;
    }
    return block;
  }

  /** Frees all that was taken since the innermost `hold`. */
  clear(): void {
    const { overflow } = this;
    this.top = this.floor;
    while (overflow.length > 0 && overflow[overflow.length - 1].top >= this.top) {
      overflow.pop()?.blocks.free();
    }
  }

  /** Keeps what is taken so far from `clear`, until the result is given to `letGo`. */
  hold(): number {
    const outer = this.floor;
    this.floor = this.top;
    return outer;
  }

  letGo(outer: number): void {
    this.floor = outer;
  }
}
