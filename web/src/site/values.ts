// Values as the page of a site sees them: entities are names, vectors are lists, and JSON is text.
import type { Pointer } from '../exports.js';
import { Types, type Field } from '../fields/type.js';
import { Values, type Dialect } from '../fields/values.js';
import type { Heap, Room } from '../heap.js';

/** By its name if it has one, and else by its id. */
export type EntityName = string | bigint;
export type Value = boolean | number | EntityName | null | Value[] | Fields;
export interface Fields {
  [name: string]: Value | undefined;
}

export class SiteValues implements Dialect {
  private readonly types: Types;
  private readonly values: Values;

  constructor(
    private readonly heap: Heap,
    private readonly world: Pointer,
  ) {
    this.types = new Types(heap);
    this.values = new Values(heap, this);
  }

  namesOf(type: Pointer): string[] {
    return [...this.types.get(type).byName.keys()];
  }

  read(type: Pointer, struct: Pointer): Fields {
    return this.values.read(this.types.get(type), struct) as Fields;
  }

  make(type: Pointer, given: Fields, room: Room): Pointer {
    return this.values.make(this.types.get(type), given, room);
  }

  readEntity(at: Pointer): EntityName | null {
    const id = this.heap.u64(at);
    const name = id === 0n ? 0 : this.heap.exports.seam_entity_name(this.world, id);
    return name ? this.heap.text(name) : id === 0n ? null : id;
  }

  idOf(entity: EntityName | null): bigint {
    if (typeof entity !== 'string') {
      return entity ?? 0n;
    }
    const id = this.heap.borrow((blocks) =>
      this.heap.exports.seam_entity_find(this.world, blocks.text(entity)),
    );
    if (id === 0n) {
      throw new Error(`there is no entity "${entity}"`);
    }
    return id;
  }

  writeEntity(at: Pointer, value: unknown): boolean {
    const fits = typeof value === 'string' || typeof value === 'bigint';
    if (fits) {
      this.heap.setU64(at, this.idOf(value));
    }
    return fits;
  }

  readVector(field: Field, at: Pointer): number[] {
    return [...this.heap.floats(at, field.names.length)];
  }

  writeVector(field: Field, at: Pointer, value: unknown): boolean {
    const fits =
      Array.isArray(value) && value.length === field.names.length && value.every(Number.isFinite);
    if (fits) {
      this.heap.setFloats(at, value as number[]);
    }
    return fits;
  }

  readJson(text: string): string {
    return text;
  }

  textOfJson(value: unknown): string | undefined {
    return typeof value === 'string' ? value : undefined;
  }
}
