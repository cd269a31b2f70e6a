// The hot accessors of a view. Each is short, and reads nothing of the view itself, so that it is
// compiled into a system's body however many kinds of view there are.
import type { Memory } from '../core/memory.js';
import type { Pointer } from '../exports.js';
import type { ByEntity } from './entities.js';
import type { View } from './views.js';

/** The entity that a loop has in hand. An index of 0 is none. */
export class Hand {
  index = 0;
  at: Pointer = 0;
  /** 1 if the loop has marked it as changed already. A number is quicker to test than a boolean. */
  writes = 0;
}

export interface Accessor {
  get: (this: View) => unknown;
  set: (this: View, value: never) => void;
}

/** Gives the address of a view's component, or throws. */
export type Find = (view: View, writes: boolean) => Pointer;

/** The same for a number that is about to be written, which it also checks. */
export type Admit = (view: View, value: number) => Pointer;

export interface Reach {
  memory: Memory;
  find: Find;
}

/** Of the views that a loop hands out. */
export interface LoopReach extends Reach {
  hand: Hand;
  made: ByEntity<View>;
}

// No comparison holds for NaN or for what is no number, so `value >= -Infinity` tells those apart.
//
// A view that is found by asking the engine has accessors of its own. A compiler leaves out a branch
// that has never run, so those of a loop stay quick unless one of its views is kept and used later.

export const askedFloat = ({ memory, find }: Reach, offset: number, admit: Admit): Accessor => ({
  get() {
    return memory.f32[(find(this, false) + offset) >> 2];
  },
  set(value: number) {
    const at = admit(this, value) + offset;
    memory.f32[at >> 2] = value;
  },
});

export const askedDouble = ({ memory, find }: Reach, offset: number, admit: Admit): Accessor => ({
  get() {
    return memory.f64[(find(this, false) + offset) >> 3];
  },
  set(value: number) {
    const at = admit(this, value) + offset;
    memory.f64[at >> 3] = value;
  },
});

export const handedFloat = (
  { memory, find, hand, made }: LoopReach,
  offset: number,
  admit: Admit,
): Accessor => ({
  get() {
    return memory.f32[((this === made[hand.index] ? hand.at : find(this, false)) + offset) >> 2];
  },
  set(value: number) {
    const at =
      this === made[hand.index] && hand.writes !== 0 && value >= -Infinity
        ? hand.at
        : admit(this, value);
    memory.f32[(at + offset) >> 2] = value;
  },
});

export const handedDouble = (
  { memory, find, hand, made }: LoopReach,
  offset: number,
  admit: Admit,
): Accessor => ({
  get() {
    return memory.f64[((this === made[hand.index] ? hand.at : find(this, false)) + offset) >> 3];
  },
  set(value: number) {
    const at =
      this === made[hand.index] && hand.writes !== 0 && value >= -Infinity
        ? hand.at
        : admit(this, value);
    memory.f64[(at + offset) >> 3] = value;
  },
});

/** Gives the view of a vector or a struct, which is among `parts` once it has been used. */
export const handedPart = (
  { hand, made }: LoopReach,
  parts: ByEntity<View>,
  otherwise: Accessor['get'],
): Accessor['get'] =>
  function () {
    return (this === made[hand.index] && parts[hand.index]) || otherwise.call(this);
  };
