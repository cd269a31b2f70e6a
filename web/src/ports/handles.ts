// The one object of each mesh, light, voice and so on that a script has met.
import { SeamError } from '../core/errors.js';
import type { Memory } from '../core/memory.js';
import type { Pointer } from '../exports.js';
import { describe } from './checks.js';

/** Few enough bits of an id to be a small integer, which a Map can look up without garbage. */
const KEY_MASK = 0x0fffffff;

/**
 * Names something that a port holds. A game gives the same object each time that it means the same
 * thing. Once that is destroyed, a method that is given its handle throws.
 */
export class Handle<Kind extends string = string> {
  readonly #owner: object;

  /** @internal */
  constructor(
    owner: object,
    readonly kind: Kind,
    /** The halves of its id. They are public so that a test's `toEqual` tells handles apart. */
    readonly low: number,
    readonly high: number,
  ) {
    this.#owner = owner;
  }

  /** @internal */
  isOf(owner: object): boolean {
    return this.#owner === owner;
  }
}

export class Handles {
  /** An id's low half is reused once its object is gone, so these grow only as the pools in C do. */
  private readonly kinds = new Map<string, Map<number, Handle>>();

  constructor(private readonly memory: Memory) {}

  private knownOf(kind: string): Map<number, Handle> {
    const known = new Map<number, Handle>();
    this.kinds.set(kind, known);
    return known;
  }

  read<Kind extends string>(kind: Kind, at: Pointer): Handle<Kind> | null {
    const { i32 } = this.memory;
    const low = i32[at >> 2];
    const high = i32[(at >> 2) + 1];
    if (low === 0 && high === 0) {
      return null;
    }
    const all = this.kinds.get(kind) ?? this.knownOf(kind);
    const known = all.get(low & KEY_MASK);
    if (known?.low === low && known.high === high) {
      return known as Handle<Kind>;
    }
    const handle = new Handle(this, kind, low, high);
    // The mock's log names what is long gone, which must not push out what lives.
    if (!known || high - known.high >= 0) {
      all.set(low & KEY_MASK, handle);
    }
    return handle;
  }

  /** An id means nothing in another game or to another kind, where it may well name something. */
  own(kind: string, given: unknown, label: string): Handle {
    const handle = given instanceof Handle ? (given as Handle) : undefined;
    if (handle?.kind !== kind) {
      const what = handle ? `a ${handle.kind} handle` : describe(given);
      throw new TypeError(`${label} must be a ${kind} handle, not ${what}`);
    }
    if (!handle.isOf(this)) {
      throw new SeamError('argument', `${label} belongs to another game`);
    }
    return handle;
  }

  write(kind: string, at: Pointer, given: unknown, label: string): void {
    const { low, high } = this.own(kind, given, label);
    this.memory.i32[at >> 2] = low;
    this.memory.i32[(at >> 2) + 1] = high;
  }
}
