// An entity: its components, tags, name, family and events.
import type { Core } from '../core/core.js';
import type { EventKey, Listener, PayloadInput, PayloadOf } from '../events/event.js';
import type { Input, Quat, Vec3 } from '../fields/define.js';
import type { Game } from '../game/game.js';
import * as abi from '../generated/abi.js';
import { Transform } from '../generated/components.js';
import { POINTER_SIZE } from '../heap.js';
import type { AnyComponent, Component } from './component.js';
import { nameOwner, type World } from './world.js';

export interface Pose {
  position: Vec3;
  rotation: Quat;
  scale: Vec3;
}

/**
 * A game gives the same object each time that it means the same entity. Once the entity is gone,
 * asking about it gives false or null, and changing it throws.
 */
export class Entity {
  readonly #world: World;

  /** @internal */
  constructor(
    world: World,
    /** These two are its id. No other entity of the game has both the same, then or later. */
    readonly slot: number,
    readonly generation: number,
  ) {
    this.#world = world;
  }

  get #core(): Core {
    return this.#world.core;
  }

  get game(): Game {
    return this.#world.game;
  }

  /** @internal */
  isOf(world: World): boolean {
    return this.#world === world;
  }

  toString(): string {
    const { name } = this;
    return name === null ? `entity ${this.slot}:${this.generation}` : `entity "${name}"`;
  }

  get isAlive(): boolean {
    return this.#core.c.entityIsAlive(this.#world.at, this.slot, this.generation) !== 0;
  }

  /** Its descendants go with it, and one from a pool returns there. Gives whether it was alive. */
  destroy(): boolean {
    const core = this.#core;
    return core.finish(core.c.entityDestroy(this.#world.at, this.slot, this.generation) !== 0);
  }

  /** An inactive entity keeps all it has, but no system sees it. */
  get active(): boolean {
    return this.#core.c.entityIsActive(this.#world.at, this.slot, this.generation) !== 0;
  }

  set active(active: boolean) {
    this.#core.c.entitySetActive(this.#world.at, this.slot, this.generation, Number(active));
    this.#core.finish();
  }

  /** No two living entities have the same one. */
  get name(): string | null {
    const name = this.#core.c.entityName(this.#world.at, this.slot, this.generation);
    return name ? this.#core.heap.text(name) : null;
  }

  set name(name: string | null) {
    const { c, scratch } = this.#core;
    const text = name === null ? 0 : scratch.text(name);
    c.entitySetName(this.#world.at, this.slot, this.generation, text);
    this.#core.finish();
  }

  // ---- Components ----

  has(component: AnyComponent): boolean {
    const { type } = this.#world.storeOf(component);
    return this.#core.c.entityHas(this.#world.at, this.slot, this.generation, type.at) !== 0;
  }

  /** The component itself, not a copy: a write to it is seen. Undefined when the entity lacks it. */
  tryGet<Fields>(component: Component<Fields>): Fields | undefined {
    const { type, views } = this.#world.storeOf(component);
    const at = this.#core.c.entityGet(this.#world.at, this.slot, this.generation, type.at);
    return at ? (views.get(this) as Fields) : undefined;
  }

  /** As `tryGet`, but it throws when the entity lacks it. */
  get<Fields>(component: Component<Fields>): Fields {
    const world = this.#world;
    return this.tryGet(component) ?? world.refuseMissing(this, world.storeOf(component).type);
  }

  /** Gives it the component, in place of any that it had. The other fields have their defaults. */
  add<Fields>(component: Component<Fields>, fields: NoInfer<Input<Fields>> = {}): this {
    const world = this.#world;
    const { type, hand } = world.storeOf(component);
    // One that was removed in this turn of a loop may come back at another address.
    if (hand.index === this.slot + 1) {
      hand.index = 0;
    }
    const value = world.makeValue(type, fields);
    this.#core.c.entitySet(world.at, this.slot, this.generation, type.at, value);
    return this.#core.finish(this);
  }

  /** Changes these fields and keeps the others. It adds a component that the entity lacks. */
  set<Fields>(component: Component<Fields>, fields: NoInfer<Input<Fields>>): this {
    const world = this.#world;
    const { c, heap, scratch } = this.#core;
    const { type } = world.storeOf(component);
    const held = c.entityGet(world.at, this.slot, this.generation, type.at);
    if (!held) {
      return this.add(component, fields);
    }
    const value = scratch.take(type.size);
    heap.copy(value, held, type.size);
    try {
      world.values.write(type, value, fields, scratch);
    } catch (thrown) {
      throw nameOwner(thrown, type.name);
    }
    c.entitySet(world.at, this.slot, this.generation, type.at, value);
    return this.#core.finish(this);
  }

  /** Gives whether it had it. */
  remove(component: AnyComponent): boolean {
    const core = this.#core;
    const { type } = this.#world.storeOf(component);
    return core.finish(
      core.c.entityRemove(this.#world.at, this.slot, this.generation, type.at) !== 0,
    );
  }

  /** While it is off, the ready components and a query with `skipDisabled` act as if it were gone. */
  setEnabled(component: AnyComponent, enabled: boolean): this {
    const { type } = this.#world.storeOf(component);
    this.#core.c.entitySetEnabled(
      this.#world.at,
      this.slot,
      this.generation,
      type.at,
      Number(enabled),
    );
    return this.#core.finish(this);
  }

  isEnabled(component: AnyComponent): boolean {
    const { type } = this.#world.storeOf(component);
    return this.#core.c.entityIsEnabled(this.#world.at, this.slot, this.generation, type.at) !== 0;
  }

  // ---- Tags ----

  hasTag(tag: string): boolean {
    const core = this.#core;
    const text = core.scratch.text(tag);
    return core.finish(core.c.entityHasTag(this.#world.at, this.slot, this.generation, text) !== 0);
  }

  addTag(tag: string): this {
    const core = this.#core;
    core.c.entityAddTag(this.#world.at, this.slot, this.generation, core.scratch.text(tag));
    return core.finish(this);
  }

  /** Gives whether it had it. */
  removeTag(tag: string): boolean {
    const core = this.#core;
    const text = core.scratch.text(tag);
    return core.finish(
      core.c.entityRemoveTag(this.#world.at, this.slot, this.generation, text) !== 0,
    );
  }

  get tags(): string[] {
    const { c, heap, scratch } = this.#core;
    const count = c.entityListTags(this.#world.at, this.slot, this.generation, 0, 0);
    const tags = scratch.take(count * POINTER_SIZE);
    c.entityListTags(this.#world.at, this.slot, this.generation, tags, count);
    return this.#core.finish(heap.list(tags, count, POINTER_SIZE, (at) => heap.text(heap.u32(at))));
  }

  // ---- Hierarchy ----

  get parent(): Entity | null {
    const { at, entities } = this.#world;
    return entities.read(this.#core.c.entityParent(at, this.slot, this.generation));
  }

  /** With null it becomes a root. `keep` says whether its Transform or its place in the world stays. */
  setParent(parent: Entity | null, keep: 'local' | 'world' = 'local'): this {
    const { at, entities } = this.#world;
    const { slot = 0, generation = 0 } = parent ? entities.own(parent) : {};
    const kept = keep === 'world' ? abi.KEEP_WORLD_POSE : abi.KEEP_LOCAL_POSE;
    this.#core.c.entitySetParent(at, this.slot, this.generation, slot, generation, kept);
    return this.#core.finish(this);
  }

  /** In the order that they were attached. */
  get children(): Entity[] {
    const { at, entities } = this.#world;
    const { c } = this.#core;
    const children = [];
    let child = entities.read(c.entityFirstChild(at, this.slot, this.generation));
    while (child) {
      children.push(child);
      child = entities.read(c.entityNextSibling(at, child.slot, child.generation));
    }
    return children;
  }

  /** A copy of its Transform, combined with those of its ancestors. */
  get worldPose(): Pose {
    const world = this.#world;
    const pose = this.#core.scratch.take(abi.transform.SIZE);
    this.#core.c.entityWorldPose(world.at, this.slot, this.generation, pose);
    return this.#core.finish(
      world.values.read(world.storeOf(Transform).type, pose) as unknown as Pose,
    );
  }

  /** It is next drawn where it is, with no slide from where it was. Call it in the step that moves it. */
  teleport(): this {
    this.#core.c.entityTeleport(this.#world.at, this.slot, this.generation);
    return this.#core.finish(this);
  }

  // ---- Events ----

  /** Hears the event only when it is about this entity, and for as long as the entity lives. */
  on<Key extends EventKey>(event: Key, listener: Listener<PayloadOf<Key>>): () => void {
    return this.#world.events.subscribe(event, listener, { entity: this });
  }

  once<Key extends EventKey>(event: Key, listener: Listener<PayloadOf<Key>>): () => void {
    return this.#world.events.subscribe(event, listener, { entity: this, once: true });
  }

  emit<Key extends EventKey>(event: Key, payload?: PayloadInput<Key>): void {
    this.#world.events.emit('queued', event, payload, this);
  }
}
