// Carries the arguments and results of one game's ports. src/generated/ports.ts calls it.
import type { Core } from '../core/core.js';
import type { Memory } from '../core/memory.js';
import { Entity } from '../ecs/entity.js';
import type { World } from '../ecs/world.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { MeshHandle } from '../generated/port-types.js';
import type { Heap } from '../heap.js';
import type { Assets } from '../scenes/assets.js';
import { refuse, refuseNothing } from './checks.js';
import { Handles } from './handles.js';
import { ModelFile } from './model-file.js';

/** How a value is put in zeroed memory. */
export interface Element<Value> {
  readonly size: number;
  /** If it is nothing but numbers of one kind, an array of them may be given flat. */
  readonly view?: 'f32' | 'i32' | 'u8';
  write(m: Marshal, at: Pointer, value: Value, label: string): void;
}

type List<Value> = ArrayLike<Value> | ArrayLike<number>;

const HALF = 2 ** 32;

const isFlat = <Value>(element: Element<Value>, list: List<Value>): list is ArrayLike<number> =>
  element.view !== undefined && (ArrayBuffer.isView(list) || typeof list[0] === 'number');

const numbersIn = ({ size, view }: Element<never>): number => (view === 'u8' ? size : size / 4);

export class Marshal {
  readonly core: Core;
  readonly heap: Heap;
  readonly memory: Memory;
  readonly handles: Handles;
  /** The filter of the pick that is being made, and the one callback that runs each. */
  private accepts?: (mesh: MeshHandle) => boolean;
  private readonly acceptsCallback: number;

  constructor(
    readonly world: World,
    readonly assets: Assets,
  ) {
    this.core = world.core;
    this.heap = world.core.heap;
    this.memory = world.core.memory;
    this.handles = new Handles(this.memory);
    this.acceptsCallback = this.core.callbacks.add((_, mesh) => this.filter(mesh));
  }

  // ---- Into the scratch memory ----

  make<Value>(element: Element<Value>, value: Value, label: string): Pointer {
    const at = this.core.scratch.take(element.size);
    element.write(this, at, value, label);
    return at;
  }

  /** How many elements an array holds. */
  count<Value>(
    element: Element<Value>,
    list: List<Value> | null | undefined,
    label: string,
  ): number {
    if (list === null || list === undefined) {
      return 0;
    }
    if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && element.view && 'length' in list)) {
      refuse(label, element.view === 'u8' ? 'a Uint8Array' : 'an array', list);
    }
    const numbers = isFlat(element, list) ? numbersIn(element) : 1;
    if (list.length % numbers !== 0) {
      throw new TypeError(`${label} has ${list.length} numbers, and each item takes ${numbers}`);
    }
    return list.length / numbers;
  }

  /** C reads `count` elements, so an array of any other length is refused. */
  makeMany<Value>(
    element: Element<Value>,
    list: List<Value> | null | undefined,
    count: number,
    label: string,
  ): Pointer {
    if (list === null || list === undefined) {
      return 0;
    }
    const given = this.count(element, list, label);
    if (given !== count) {
      throw new TypeError(`${label} has ${given} items, and must have ${count}`);
    }
    const at = this.core.scratch.take(count * element.size);
    // Whole numbers in a plain array are checked one by one, or 1.5 and -1 would pass as others.
    if (element.view && isFlat(element, list) && (element.view === 'f32' || !Array.isArray(list))) {
      this.memory[element.view].set(list, element.view === 'u8' ? at : at >> 2);
    } else {
      for (let index = 0; index < count; index++) {
        element.write(this, at + index * element.size, list[index] as Value, label);
      }
    }
    return at;
  }

  text(text: string, label: string): Pointer {
    return typeof text === 'string' ? this.core.scratch.text(text) : refuse(label, 'text', text);
  }

  // ---- Ids ----

  key(code: string, label: string): number {
    const key = this.core.c.keyFind(this.text(code, label));
    return key || refuse(label, 'the code of a key, such as "KeyW" or "Space"', code);
  }

  entity(entity: Entity, label: string): Entity {
    return entity instanceof Entity
      ? this.world.entities.own(entity)
      : refuse(label, 'an entity', entity);
  }

  // ---- Members ----

  /** `value` comes as an argument since making it may grow the memory. */
  setPointer(at: Pointer, value: number): void {
    this.memory.i32[at >> 2] = value;
  }

  setLong(at: Pointer, value: number, label: string): void {
    if (!Number.isSafeInteger(value) || value < 0) {
      refuse(label, 'a whole number from 0 up', value);
    }
    this.memory.i32[at >> 2] = value;
    this.memory.i32[(at >> 2) + 1] = value / HALF;
  }

  readLong(at: Pointer): number {
    const { i32 } = this.memory;
    return (i32[at >> 2] >>> 0) + HALF * (i32[(at >> 2) + 1] >>> 0);
  }

  readText(at: Pointer): string {
    return at === 0 || this.memory.u8[at] === 0 ? '' : this.heap.text(at);
  }

  setModelFile(at: Pointer, file: ModelFile, label: string): void {
    if (!(file instanceof ModelFile)) {
      refuse(label, 'what `loadModel` gives', file);
    }
    this.setPointer(at, file.addressIn(this, label));
  }

  setAccepts(at: Pointer, accepts: (mesh: MeshHandle) => boolean, label: string): void {
    this.accepts = typeof accepts === 'function' ? accepts : refuse(label, 'a function', accepts);
    this.core.writeCallback(at, abi.ON_ACCEPTS);
    this.setPointer(at - abi.pickFilter.accepts + abi.pickFilter.user, this.acceptsCallback);
  }

  private filter(mesh: Pointer): boolean {
    const { accepts } = this;
    try {
      return Boolean(accepts?.(this.handles.read('mesh', mesh) ?? refuseNothing()));
    } finally {
      // It may have picked with a filter of its own.
      this.accepts = accepts;
    }
  }
}
