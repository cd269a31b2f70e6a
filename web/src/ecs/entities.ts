// The one object of each entity that a script has met, so that `===` and a Map tell entities apart.
import type { Pointer } from '../exports.js';
import { SeamError } from '../core/errors.js';
import { Entity } from './entity.js';
import type { World } from './world.js';

/** Things by an entity's index, which is its slot plus 1. The item at 0 is never set. */
export type ByEntity<Item> = (Item | undefined)[];

/** Keeps the array dense, since one with a far gap would turn into a slow dictionary. */
export function put<Item>(items: ByEntity<Item>, index: number, item: Item): Item {
  while (items.length < index) {
    items.push(undefined);
  }
  return (items[index] = item);
}

export class Entities {
  readonly known: ByEntity<Entity> = [undefined];
  /** Those of `known`, apart, so that a loop need not load each object. */
  private generations = new Int32Array(1);
  private readonly dependents = new Set<ByEntity<unknown>>();

  constructor(private readonly world: World) {}

  /** A table whose item is dropped when another entity takes the slot. */
  createTable<Item>(): ByEntity<Item> {
    const table: ByEntity<Item> = [undefined];
    this.dependents.add(table);
    return table;
  }

  dropTable(table: ByEntity<unknown>): void {
    this.dependents.delete(table);
  }

  /** Whether this is the object that the tables belong to. */
  isCurrent(entity: Entity): boolean {
    return this.known[entity.slot + 1] === entity;
  }

  get(slot: number, generation: number): Entity {
    const index = slot + 1;
    const isKnown = index < this.generations.length && this.generations[index] === generation;
    return (isKnown ? this.known[index] : undefined) ?? this.meet(slot, generation);
  }

  private meet(slot: number, generation: number): Entity {
    const index = slot + 1;
    const entity = new Entity(this.world, slot, generation);
    // A field may name an entity that is long gone, which must not push out the one that lives.
    if (
      index < this.known.length &&
      this.known[index] &&
      ((generation - this.generations[index]) | 0) < 0
    ) {
      return entity;
    }
    if (index >= this.generations.length) {
      const longer = new Int32Array(2 * index);
      longer.set(this.generations);
      this.generations = longer;
    }
    this.generations[index] = generation;
    for (const table of this.dependents) {
      if (index < table.length) {
        table[index] = undefined;
      }
    }
    return put(this.known, index, entity);
  }

  /** The first place from this one on whose row, in an array of seam_entity, has no object yet. */
  private findUnknown(ids: Pointer, rows: Int32Array, from: number, count: number): number {
    const { generations } = this;
    const { i32 } = this.world.core.memory;
    const first = i32[ids >> 2] + 1;
    const words = (ids >> 2) + 1;
    let place = from;
    while (place < count && generations[first + rows[place]] === i32[words + 2 * rows[place]]) {
      place++;
    }
    return place;
  }

  /** Makes sure that `known` has the entities in these rows of an array of seam_entity. */
  meetRun(ids: Pointer, rows: Int32Array, count: number): void {
    let place = this.findUnknown(ids, rows, 0, count);
    while (place < count) {
      this.read(ids + 8 * rows[place]);
      place = this.findUnknown(ids, rows, place + 1, count);
    }
  }

  /** Reads a seam_entity. */
  read(at: Pointer): Entity | null {
    const { i32 } = this.world.core.memory;
    const generation = i32[(at >> 2) + 1];
    return generation === 0 ? null : this.get(i32[at >> 2], generation);
  }

  /** Reads one that cannot be null, unless the call that gave it has failed. */
  require(at: Pointer): Entity {
    const entity = this.read(at);
    if (!entity) {
      this.world.core.finish();
      throw new SeamError('other', 'the engine gave no entity');
    }
    return entity;
  }

  readMany(at: Pointer, count: number): Entity[] {
    return Array.from({ length: count }, (_, index) => this.require(at + 8 * index));
  }

  write(at: Pointer, entity: Entity | null | undefined): void {
    const { i32 } = this.world.core.memory;
    i32[at >> 2] = entity ? this.own(entity).slot : 0;
    i32[(at >> 2) + 1] = entity?.generation ?? 0;
  }

  /** An id means nothing in another game, where it may well name some entity. */
  own(entity: Entity): Entity {
    if (!entity.isOf(this.world)) {
      throw new SeamError('argument', `${entity.toString()} belongs to another game`);
    }
    return entity;
  }
}
