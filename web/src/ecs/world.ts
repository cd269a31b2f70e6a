// What the parts of one game's API share: its seam_world, and the tables and views of its components.
import type { Core } from '../core/core.js';
import { SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import { Events } from '../events/events.js';
import { GameDialect } from '../fields/dialect.js';
import { Tables } from '../fields/tables.js';
import { Types, type Type } from '../fields/type.js';
import { Values, type Plain } from '../fields/values.js';
import type { Game } from '../game/game.js';
import * as abi from '../generated/abi.js';
import { Blocks } from '../heap.js';
import { Hand } from './accessors.js';
import { valueOf, type AnyComponent, type ComponentValue } from './component.js';
import { Entities } from './entities.js';
import type { Entity } from './entity.js';
import { Views } from './views.js';

export interface Store {
  type: Type;
  /** Those that `get` gives. */
  views: Views;
  /** Those that loops hand out. */
  handed: Views;
  hand: Hand;
}

/** What an entity is made of. */
export interface Blueprint {
  components?: readonly (AnyComponent | ComponentValue)[];
  tags?: readonly string[];
}

export class World {
  readonly entities = new Entities(this);
  readonly types: Types;
  readonly values: Values;
  readonly tables: Tables;
  readonly events: Events;
  readonly allocator: Pointer;
  /** How many loops of the user's are running. */
  openLoops = 0;
  private readonly stores = new Map<AnyComponent, Store>();

  constructor(
    readonly game: Game,
    readonly core: Core,
    readonly at: Pointer,
    readonly loader: Pointer,
  ) {
    this.types = new Types(core.heap);
    this.values = new Values(core.heap, new GameDialect(core, this.entities));
    this.tables = new Tables(core, this.types, this.values);
    this.events = new Events(this);
    this.allocator = core.c.worldAllocator(at);
  }

  // ---- Kinds of component ----

  /** A component that the game has not met is registered, so that saves hold it. */
  storeOf(component: AnyComponent): Store {
    return this.stores.get(component) ?? this.meet(component);
  }

  /** The table of each component that scenes can name. */
  registeredTypes(): Type[] {
    const { c, heap, scratch } = this.core;
    const count = scratch.take(4);
    const first = c.loaderRegistrations(this.loader, count);
    return heap.list(first, heap.u32(count), abi.registration.SIZE, (at) =>
      this.types.get(heap.u32(at + abi.registration.type)),
    );
  }

  private typeOf(component: AnyComponent): Type {
    if (typeof component !== 'function') {
      throw new TypeError(`a component was expected, and ${String(component)} is none`);
    }
    const { name, definition } = component;
    const known = this.registeredTypes().find(
      (type) => type.name.toLowerCase() === name.toLowerCase(),
    );
    const isOwn = [...this.stores].some(([each, { type }]) => each.definition && type === known);
    if (!definition) {
      return (
        (isOwn ? undefined : known) ??
        this.refuse('notFound', `"${name}" is left out by \`arcade: false\``)
      );
    }
    if (known) {
      this.refuse(
        'duplicate',
        `the game has a component "${known.name}" already. Use that one or choose another name` +
          (isOwn ? '' : '; `arcade: false` frees the names of the arcade components'),
      );
    }
    const type = this.tables.make(name, definition.shape, definition.options);
    this.register(type, []);
    return type;
  }

  private refuse(code: 'notFound' | 'duplicate' | 'stale', message: string): never {
    throw new SeamError(code, message);
  }

  /** `systems` are seam_system_descs. Gives the seam_registration. */
  register(type: Type, systems: Pointer[]): Pointer {
    const { c, heap } = this.core;
    const registration = new Blocks(heap).take(abi.registration.SIZE);
    const room = abi.MAX_COMPONENT_SYSTEMS;
    if (systems.length > room) {
      throw new SeamError('limit', `"${type.name}" has more than ${room} systems`);
    }
    heap.setU32(registration + abi.registration.type, type.at);
    heap.words(registration + abi.registration.systems, systems.length).set(systems);
    c.loaderRegister(this.loader, registration);
    return registration;
  }

  private meet(component: AnyComponent): Store {
    const type = this.typeOf(component);
    const locate = (entity: Entity, writes: boolean): Pointer => this.locate(entity, type, writes);
    const hand = new Hand();
    const store = {
      type,
      views: Views.of(this, type, locate),
      handed: Views.of(this, type, locate, hand),
      hand,
    };
    this.stores.set(component, store);
    return store;
  }

  // ---- Their values ----

  private locate(entity: Entity, type: Type, writes: boolean): Pointer {
    const { c } = this.core;
    const { slot, generation } = entity;
    const at = writes
      ? c.entityEdit(this.at, slot, generation, type.at)
      : c.entityGet(this.at, slot, generation, type.at);
    return at || this.refuseMissing(entity, type);
  }

  refuseMissing(entity: Entity, type: Type): never {
    this.core.takeFailure();
    return entity.isAlive
      ? this.refuse('notFound', `${entity.toString()} has no ${type.name}`)
      : this.refuse(
          'stale',
          `${entity.toString()} is gone, and so is its ${type.name}. It was destroyed, or a load or a restart has made it anew`,
        );
  }

  /** In the scratch memory. */
  makeValue(type: Type, fields: Plain): Pointer {
    try {
      return this.values.make(type, fields, this.core.scratch);
    } catch (thrown) {
      throw nameOwner(thrown, type.name);
    }
  }

  /** Fills a seam_entity_desc. */
  writeBlueprint(desc: Pointer, { components = [], tags = [] }: Blueprint): void {
    const { heap, scratch } = this.core;
    const list = scratch.take(components.length * abi.componentValue.SIZE);
    for (let index = 0; index < components.length; index++) {
      const { component, fields } = valueOf(components[index]);
      const { type } = this.storeOf(component);
      const at = list + index * abi.componentValue.SIZE;
      heap.setU32(at + abi.componentValue.type, type.at);
      heap.setU32(at + abi.componentValue.value, this.makeValue(type, fields));
    }
    heap.setU32(desc + abi.entityDesc.components, list);
    heap.setU32(desc + abi.entityDesc.componentCount, components.length);
    heap.setU32(desc + abi.entityDesc.tags, heap.texts(tags, scratch));
    heap.setU32(desc + abi.entityDesc.tagCount, tags.length);
  }
}

/** Says whose field was refused. */
export function nameOwner(thrown: unknown, owner: string): unknown {
  if (thrown instanceof TypeError) {
    thrown.message = `${owner}: ${thrown.message}`;
  }
  return thrown;
}
