// The functions that C can call, by handle. library/callbacks.c is the other side.
import type { Pointer } from '../exports.js';

/** `signal` is one of abi's ON_ constants, and says what the two pointers are. */
export type Callback = (signal: number, first: Pointer, second: Pointer) => unknown;

const FEWEST_TO_SWEEP = 64;

export class Callbacks {
  /** No handle is 0, which C would take for no `user`. */
  private readonly callbacks: (Callback | undefined)[] = [undefined];
  private readonly freed: number[] = [];
  private readonly ending = new Map<number, () => boolean>();
  private sweepAt = FEWEST_TO_SWEEP;

  add(callback: Callback): number {
    const handle = this.freed.pop() ?? this.callbacks.length;
    this.callbacks[handle] = callback;
    return handle;
  }

  get(handle: number): Callback | undefined {
    return this.callbacks[handle];
  }

  remove(handle: number): void {
    this.callbacks[handle] = undefined;
    this.freed.push(handle);
  }

  /** For what C ends without a word, such as the timer of an entity that is destroyed. */
  removeOnce(handle: number, isOver: () => boolean): void {
    if (this.ending.size >= this.sweepAt) {
      this.sweep();
    }
    this.ending.set(handle, isOver);
  }

  private sweep(): void {
    for (const [handle, isOver] of this.ending) {
      if (isOver()) {
        this.ending.delete(handle);
        this.remove(handle);
      }
    }
    this.sweepAt = Math.max(FEWEST_TO_SWEEP, 2 * this.ending.size);
  }
}
