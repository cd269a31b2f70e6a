// A view shows one entity's component as an object, whose properties read and write the engine's
// memory. It holds no address. While a loop has the entity in hand, the loop says where it is, and at
// any other time the engine is asked. So a view that is kept either finds its own entity or throws.
import type { Pointer } from '../exports.js';
import { PARTS, type Field, type Type } from '../fields/type.js';
import { isPlain } from '../fields/values.js';
import * as abi from '../generated/abi.js';
import {
  askedDouble,
  askedFloat,
  handedDouble,
  handedFloat,
  handedPart,
  type Accessor,
  type Admit,
  type Find,
  type Hand,
  type LoopReach,
} from './accessors.js';
import { put, type ByEntity } from './entities.js';
import type { Entity } from './entity.js';
import type { World } from './world.js';

/** Gives the address of the entity's component, or throws. */
export type Locate = (entity: Entity, writes: boolean) => Pointer;

export class View {
  readonly #entity: Entity;

  constructor(entity: Entity) {
    this.#entity = entity;
  }

  static entityOf(view: View): Entity {
    return view.#entity;
  }

  /** Without this, Node prints "[Getter/Setter]" for each field. */
  [Symbol.for('nodejs.util.inspect.custom')](): unknown {
    return JSON.parse(JSON.stringify(this));
  }
}

/** So that a change to a copy throws, and is not lost in silence. */
function freeze(value: unknown): unknown {
  if (Array.isArray(value) || (isPlain(value) && value.constructor === Object)) {
    Object.values(value).forEach(freeze);
    Object.freeze(value);
  }
  return value;
}

/** The views of a component, or of a struct or vector that lies at an offset in it. */
export class Views {
  readonly made: ByEntity<View>;
  private readonly find: Find;
  private readonly properties: PropertyDescriptorMap = {};
  /** With one class for all, objects with different accessors would become dictionaries. */
  private readonly Own = class Component extends View {};
  private readonly inner: Views[] = [];

  private constructor(
    private readonly world: World,
    private readonly locate: Locate,
    private readonly hand: Hand | undefined,
    /** For messages, such as "Transform.position". */
    private readonly path: string,
  ) {
    this.made = world.entities.createTable();
    this.find = (view, writes) =>
      hand && view === this.made[hand.index] && (hand.writes !== 0 || !writes)
        ? hand.at
        : locate(View.entityOf(view), writes);
  }

  /** With a hand, they are for a loop to hand out. */
  static of(world: World, type: Type, locate: Locate, hand?: Hand): Views {
    return new Views(world, locate, hand, type.name).addFields(type, 0);
  }

  get(entity: Entity): View {
    const isCurrent = this.world.entities.isCurrent(entity);
    const index = entity.slot + 1;
    const known = isCurrent && index < this.made.length ? this.made[index] : undefined;
    if (known) {
      return known;
    }
    const view: View = Object.defineProperties(new this.Own(entity), this.properties);
    Object.preventExtensions(view);
    if (!isCurrent) {
      return view;
    }
    // A part that a loop has used of one entity, it will use of the next.
    for (const inner of this.inner) {
      if (this.hand && inner.made.length > 1) {
        inner.get(entity);
      }
    }
    return put(this.made, index, view);
  }

  dispose(): void {
    this.world.entities.dropTable(this.made);
    this.inner.forEach((views) => {
      views.dispose();
    });
  }

  // ---- Their properties ----

  private addFields(type: Type, struct: number): this {
    for (const field of type.fields) {
      this.add(field.name, this.accessorOf(field, struct, type));
    }
    return this;
  }

  /** As properties of its own, the fields are seen by spreading, by JSON and by a test's matchers. */
  private add(name: string, accessor: Accessor): void {
    this.properties[name] = { ...accessor, enumerable: true };
  }

  private get reach(): LoopReach | undefined {
    const { hand, made, find } = this;
    return hand && { memory: this.world.core.memory, find, hand, made };
  }

  private numberAt(kind: number, offset: number, name: string): Accessor {
    const { reach, find, path } = this;
    const admit: Admit = (view, value) => {
      if (typeof value !== 'number' || Number.isNaN(value)) {
        throw new TypeError(
          `${View.entityOf(view).toString()}: ${path}.${name} takes a number, and was given ${String(value)}`,
        );
      }
      return find(view, true);
    };
    const [handed, asked] =
      kind === abi.KIND_DOUBLE ? [handedDouble, askedDouble] : [handedFloat, askedFloat];
    return reach
      ? handed(reach, offset, admit)
      : asked({ memory: this.world.core.memory, find }, offset, admit);
  }

  private accessorOf(field: Field, struct: number, type: Type): Accessor {
    const isAlwaysSet = field.presence === 0;
    if (isAlwaysSet && [abi.KIND_DOUBLE, abi.KIND_FLOAT].includes(field.kind)) {
      return this.numberAt(field.kind, struct + field.offset, field.name);
    }
    const { find, reach, world } = this;
    const inner = this.innerViews(field, struct + field.offset);
    function get(this: View): unknown {
      const at = find(this, false) + struct;
      if (!world.values.isSet(field, at)) {
        return undefined;
      }
      return (
        inner?.get(View.entityOf(this)) ?? freeze(world.values.readItem(field, at + field.offset))
      );
    }
    return {
      get: reach && inner && isAlwaysSet ? handedPart(reach, inner.made, get) : get,
      set(value: unknown) {
        assign(world, type, field, find(this, true) + struct, value ?? null);
      },
    };
  }

  private innerViews(field: Field, offset: number): Views | undefined {
    const parts = PARTS.get(field.kind);
    if (!field.type && !parts) {
      return undefined;
    }
    const inner = new Views(this.world, this.locate, this.hand, `${this.path}.${field.name}`);
    this.inner.push(inner);
    parts?.forEach((name, index) => {
      inner.add(
        name,
        inner.numberAt(abi.KIND_FLOAT, offset + index * Float32Array.BYTES_PER_ELEMENT, name),
      );
    });
    return field.type ? inner.addFields(field.type, offset) : inner;
  }
}

/** The value is built apart, so that one which is refused changes nothing. */
function assign(world: World, type: Type, field: Field, struct: Pointer, value: unknown): void {
  const { core, values, allocator } = world;
  const source = core.scratch.take(type.size);
  core.heap.copy(source, struct, type.size);
  if (!values.writeField(field, source, value, core.scratch) && field.presence === 0) {
    throw new TypeError(`the field "${field.name}" cannot be unset`);
  }
  core.c.fieldAssign(field.at, struct, source, allocator);
  core.finish();
}
