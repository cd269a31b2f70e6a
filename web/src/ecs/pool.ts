// Pools: entities that are built once and then reused.
import { SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Entity } from './entity.js';
import type { Blueprint, World } from './world.js';

export interface PoolOptions<Data> extends Blueprint {
  /** Its entities are named `<name>-0`, `<name>-1` and so on. */
  name: string;
  size: number;
  /** Finishes each entity, once. */
  build?: (entity: Entity) => void;
  /** Runs on each `acquire`, after the components and tags are restored and before any system sees it. */
  reset?: (entity: Entity, data: Data) => void;
}

type Hooks = Pick<PoolOptions<never>, 'build' | 'reset'>;

/** It is found by its name each time, since loading a saved game makes the engine's pools anew. */
export class PoolHandle<Data = void> {
  readonly #world: World;
  #low = 0;
  #high = 0;
  #data?: Data;
  #options?: PoolOptions<Data>;
  #handle = 0;

  /** @internal */
  constructor(
    world: World,
    readonly name: string,
  ) {
    this.#world = world;
  }

  /** @internal */
  static create<Data>(world: World, options: PoolOptions<Data>): PoolHandle<Data> {
    const pool = new PoolHandle<Data>(world, options.name);
    pool.#options = options;
    pool.#handle = world.core.callbacks.add((signal, at) => {
      const entity = world.entities.require(at);
      if (signal === abi.ON_BUILD) {
        options.build?.(entity);
      } else {
        options.reset?.(entity, pool.#data as Data);
      }
      return true;
    });
    pool.#build(options);
    return pool;
  }

  #take(id: Pointer): void {
    const { i32 } = this.#world.core.memory;
    this.#low = i32[id >> 2];
    this.#high = i32[(id >> 2) + 1];
  }

  #writeHooks(desc: Pointer, { build, reset }: Hooks): void {
    const { core } = this.#world;
    core.heap.setU32(desc + abi.poolDesc.user, this.#handle);
    if (build) {
      core.writeCallback(desc + abi.poolDesc.build, abi.ON_BUILD);
    }
    if (reset) {
      core.writeCallback(desc + abi.poolDesc.reset, abi.ON_RESET);
    }
  }

  /** A pool that a saved game has brought back is not built again, but takes the `reset`. */
  #build(options: PoolOptions<Data>): void {
    const world = this.#world;
    const { c, heap, scratch } = world.core;
    if (!Number.isInteger(options.size) || options.size < 0) {
      throw new TypeError(`the pool "${this.name}" needs a size that is a whole number`);
    }
    const desc = scratch.take(abi.poolDesc.SIZE);
    heap.setU32(desc + abi.poolDesc.name, scratch.text(this.name));
    heap.setU32(desc + abi.poolDesc.size, Math.min(options.size, 2 ** 32 - 1));
    world.writeBlueprint(desc + abi.poolDesc.blueprint, options);
    this.#writeHooks(desc, options);
    this.#take(c.poolCreate(world.at, desc));
    world.core.finish();
  }

  #isCurrent(): boolean {
    return this.#world.core.c.poolBlueprint(this.#world.at, this.#low, this.#high) !== 0;
  }

  /** @internal */
  find(): boolean {
    const { core, at } = this.#world;
    if (!this.#isCurrent()) {
      this.#take(core.c.poolFind(at, core.scratch.text(this.name)));
      if (this.#options && this.#isCurrent()) {
        this.#build(this.#options);
      }
    }
    return core.finish(this.#isCurrent());
  }

  /**
   * Activates a parked entity, or else recycles the one that has been in use for longest. Destroying
   * the entity gives it back. A pool that a new scene has cleared away is built again.
   */
  acquire(data: Data): Entity {
    const { core, at, entities } = this.#world;
    if (!this.find() && this.#options) {
      this.#build(this.#options);
    }
    this.#data = data;
    const entity = core.finish(entities.read(core.c.poolAcquire(at, this.#low, this.#high, 0)));
    if (!entity) {
      throw new SeamError('stale', `the pool "${this.name}" is gone, or has no entities`);
    }
    return entity;
  }

  /** How many of its entities are in use. */
  get liveCount(): number {
    const { core, at } = this.#world;
    return this.find() ? core.c.poolLiveCount(at, this.#low, this.#high) : 0;
  }

  /** Destroys its entities for good. */
  destroy(): void {
    const { core, at } = this.#world;
    if (this.find()) {
      core.c.poolDestroy(at, this.#low, this.#high);
    }
    this.#options = undefined;
    core.finish();
  }
}
