// A view shows one entity's component as an object, whose properties read and write the engine's
// memory. It holds no address. While a loop has the entity in hand, the loop says where it is, and at
// any other time the engine is asked. So a view that is kept either finds its own entity or throws.
import type { Pointer } from '../exports.js';
import type { Field, Type } from '../fields/type.js';
import { isPlain } from '../fields/values.js';
import * as abi from '../generated/abi.js';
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

/** The entity that a loop has in hand. An index of 0 is none. */
export class Hand {
  index = 0;
  at: Pointer = 0;
  /** Whether the loop has marked it as changed already. */
  writes = false;
}

/** So that a change to a copy throws, and is not lost in silence. */
function freeze(value: unknown): unknown {
  if (Array.isArray(value) || (isPlain(value) && value.constructor === Object)) {
    Object.values(value).forEach(freeze);
    Object.freeze(value);
  }
  return value;
}

interface Accessor extends PropertyDescriptor {
  get(this: View): unknown;
  set(this: View, value: never): void;
}

/** The views of a component, or of a struct or vector that lies at an offset in it. */
export class Views {
  readonly made: ByEntity<View>;
  private readonly properties: PropertyDescriptorMap = {};
  /** With one class for all, objects with different accessors would become dictionaries. */
  private readonly Own = class Component extends View {};
  private readonly inner: Views[] = [];

  private constructor(
    private readonly world: World,
    readonly hand: Hand,
    private readonly locate: Locate,
  ) {
    this.made = world.entities.createTable();
  }

  static of(world: World, type: Type, locate: Locate): Views {
    return new Views(world, new Hand(), locate).addFields(type, 0);
  }

  private addFields(type: Type, struct: number): this {
    for (const field of type.fields) {
      this.add(field.name, this.accessorOf(field, struct, type));
    }
    return this;
  }

  private add(name: string, accessor: Accessor): void {
    // As properties of its own, the fields are seen by spreading, by JSON and by a test's matchers.
    this.properties[name] = { ...accessor, enumerable: true };
  }

  get(entity: Entity): View {
    const isCurrent = this.world.entities.isCurrent(entity);
    const index = entity.slot + 1;
    const known = isCurrent && index < this.made.length ? this.made[index] : undefined;
    if (known) {
      return known;
    }
    const view = Object.defineProperties(new this.Own(entity), this.properties);
    Object.preventExtensions(view);
    return isCurrent ? put(this.made, index, view) : view;
  }

  dispose(): void {
    this.world.entities.dropTable(this.made);
    this.inner.forEach((views) => {
      views.dispose();
    });
  }

  private addressOf(view: View, writes: boolean): Pointer {
    const { hand } = this;
    return view === this.made[hand.index] && (hand.writes || !writes)
      ? hand.at
      : this.locate(View.entityOf(view), writes);
  }

  private accessorOf(field: Field, struct: number, type: Type): Accessor {
    const offset = struct + field.offset;
    const isNumber = [abi.KIND_DOUBLE, abi.KIND_FLOAT].includes(field.kind);
    if (isNumber && field.presence === 0) {
      return field.kind === abi.KIND_DOUBLE ? this.double(offset) : this.float(offset);
    }
    const { values } = this.world;
    const addressOf = this.addressOf.bind(this);
    const inner = this.innerViews(field, offset);
    const assign = this.assignerOf(field, type);
    function get(this: View): unknown {
      const at = addressOf(this, false) + struct;
      if (!values.isSet(field, at)) {
        return undefined;
      }
      return inner?.get(View.entityOf(this)) ?? freeze(values.readItem(field, at + field.offset));
    }
    return {
      get: inner && field.presence === 0 ? this.nested(inner, get) : get,
      set(value: unknown) {
        assign(addressOf(this, true) + struct, value ?? null);
      },
    };
  }

  private innerViews(field: Field, offset: number): Views | undefined {
    if (!field.type && (field.names.length === 0 || field.kind === abi.KIND_ENUM)) {
      return undefined;
    }
    const inner = new Views(this.world, this.hand, this.locate);
    this.inner.push(inner);
    field.names.forEach((name, index) => {
      inner.add(name, inner.float(offset + index * Float32Array.BYTES_PER_ELEMENT));
    });
    return field.type ? inner.addFields(field.type, offset) : inner;
  }

  /** The value is built apart, so that one which is refused changes nothing. */
  private assignerOf(field: Field, type: Type): (struct: Pointer, value: unknown) => void {
    const { world } = this;
    const { core, values } = world;
    return (struct, value) => {
      const { heap, scratch } = core;
      const source = scratch.take(type.size);
      heap.copy(source, struct, type.size);
      if (!values.writeField(field, source, value, scratch) && field.presence === 0) {
        throw new TypeError(`the field "${field.name}" cannot be unset`);
      }
      core.c.fieldAssign(field.at, struct, source, world.allocator);
      core.finish();
    };
  }

  // The rest is the hot path. Each function is short, and reads nothing of its view, so that it is
  // compiled into a system's body however many kinds of view there are.

  private nested(inner: Views, otherwise: (this: View) => unknown): (this: View) => unknown {
    const { hand, made } = this;
    const parts = inner.made;
    return function () {
      return (this === made[hand.index] && parts[hand.index]) || otherwise.call(this);
    };
  }

  private float(offset: number): Accessor {
    const { hand, made } = this;
    const { memory } = this.world.core;
    const find = (view: View, writes: boolean): Pointer => this.locate(View.entityOf(view), writes);
    return {
      get() {
        return memory.f32[
          ((this === made[hand.index] ? hand.at : find(this, false)) + offset) >> 2
        ];
      },
      set(value: number) {
        const at = this === made[hand.index] && hand.writes ? hand.at : find(this, true);
        memory.f32[(at + offset) >> 2] = value;
      },
    };
  }

  private double(offset: number): Accessor {
    const { hand, made } = this;
    const { memory } = this.world.core;
    const find = (view: View, writes: boolean): Pointer => this.locate(View.entityOf(view), writes);
    return {
      get() {
        return memory.f64[
          ((this === made[hand.index] ? hand.at : find(this, false)) + offset) >> 3
        ];
      },
      set(value: number) {
        const at = this === made[hand.index] && hand.writes ? hand.at : find(this, true);
        memory.f64[(at + offset) >> 3] = value;
      },
    };
  }
}
