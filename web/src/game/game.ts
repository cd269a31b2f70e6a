// A game that is written in TypeScript.
import type { Core } from '../core/core.js';
import { SeamError } from '../core/errors.js';
import type { Entity } from '../ecs/entity.js';
import { PoolHandle, type PoolOptions } from '../ecs/pool.js';
import { Query, type Kinds, type QueryOptions } from '../ecs/query.js';
import { System, Systems, type SystemDefinition, type SystemOptions } from '../ecs/system.js';
import { startTimer, type Timer, type TimerAction, type TimerOptions } from '../ecs/timer.js';
import { World, type Blueprint } from '../ecs/world.js';
import type { EngineCache } from '../engine-cache.js';
import type { EventKey, Listener, PayloadInput, PayloadOf } from '../events/event.js';
import type { AnyListener } from '../events/events.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { TransformFields } from '../generated/components.js';
import { Layers } from '../layers/layers.js';
import type { Services } from '../layers/services.js';
import { GameAudio } from '../ports/audio.js';
import { GameCanvas } from '../ports/canvas.js';
import { GameInput } from '../ports/input.js';
import { Marshal } from '../ports/marshal.js';
import { GamePhysics } from '../ports/physics.js';
import { GameRenderer } from '../ports/renderer.js';
import type { Assets } from '../scenes/assets.js';
import { writeGivenFields } from '../scenes/overrides.js';
import { Scenes, type Registration } from '../scenes/scenes.js';
import { NodeRegistry, type RegistryOptions } from '../sync/registry.js';
import { RunningSync, type Sync, type SyncOptions } from '../sync/sync.js';
import { Slots } from './saves.js';
import type { Screen } from './screen.js';
import { Settings } from './settings.js';
import { Tiles } from './tiles.js';
import { Time } from './time.js';

export interface SpawnOptions extends Blueprint {
  name?: string;
  parent?: Entity | null;
  /** By default true. */
  active?: boolean;
  /** A prefab of the scene to start from. The fields here replace its own, and tags add up. */
  prefab?: string;
}

/** @internal */
export interface GameParts {
  core: Core;
  at: Pointer;
  assets: Assets;
  services: Services;
  engines: EngineCache;
  screen?: Screen;
  stepsPerSecond: number;
  /** Frees what the page holds for the game. */
  release(): void;
}

/** A method that fails throws a SeamError. One that runs your callbacks throws what they threw. */
export class Game {
  readonly renderer: GameRenderer;
  readonly canvas: GameCanvas;
  readonly audio: GameAudio;
  readonly input: GameInput;
  readonly physics: GamePhysics;
  readonly scenes: Scenes;
  readonly layers: Layers;
  readonly saves: Slots;
  readonly settings: Settings;
  readonly tiles: Tiles;
  readonly time: Time;
  readonly #parts: GameParts;
  readonly #core: Core;
  readonly #world: World;
  readonly #systems: Systems;
  #interpolates = true;

  /** @internal */
  constructor(parts: GameParts) {
    const { core, at, assets, services } = parts;
    const { c } = core;
    const world = new World(this, core, c.gameWorld(at), c.gameLoader(at));
    this.#parts = parts;
    this.#core = core;
    this.#world = assets.world = world;
    this.#systems = new Systems(world);
    this.scenes = new Scenes(world, this.#systems, assets, at);
    this.layers = new Layers(core, c.gameLayers(at), services);
    this.saves = new Slots(world);
    this.settings = new Settings(core, at);
    this.time = new Time(world, parts.stepsPerSecond);
    const marshal = new Marshal(world, assets);
    this.tiles = new Tiles(marshal);
    this.renderer = new GameRenderer(marshal, c.worldRenderer(world.at));
    this.canvas = new GameCanvas(marshal, c.worldCanvas(world.at));
    this.audio = new GameAudio(marshal, c.worldAudio(world.at));
    this.input = new GameInput(marshal, c.worldInput(world.at));
    this.physics = new GamePhysics(marshal, c.worldPhysics(world.at));
  }

  // ---- Playing ----

  #playFrame(seconds: number, interpolates: boolean): void {
    const { c } = this.#core;
    if (interpolates !== this.#interpolates) {
      this.#interpolates = interpolates;
      c.worldAllowInterpolation(this.#world.at, Number(interpolates));
    }
    c.gameFrame(this.#parts.at, seconds);
    this.#core.finish();
  }

  /** Plays frames of exactly one fixed step each, and draws each step as it is. */
  step(count = 1): void {
    for (let step = 0; step < count; step++) {
      this.#playFrame(this.time.stepSeconds, false);
    }
  }

  /** Plays one frame, in which this much real time has passed. It is for a loop of your own. */
  frame(seconds: number): void {
    this.#playFrame(seconds, true);
  }

  /** Plays a frame whenever the browser asks for one. It needs a container. */
  play(): void {
    const { screen, engines } = this.#parts;
    if (!screen) {
      throw new SeamError('unavailable', 'a game with no container is played by `step` or `frame`');
    }
    screen.play({
      frame: this.frame.bind(this),
      get isLost() {
        return engines.isLost;
      },
    });
  }

  /** Stops playing frames. To keep drawing while the world stands still, set `time.paused`. */
  stop(): void {
    this.#parts.screen?.stop();
  }

  /** @internal */
  shutDown(): void {
    if (!this.#core.isStopped) {
      this.stop();
      this.#core.c.gameDestroy(this.#parts.at);
      this.#core.stop();
    }
  }

  /** Ends the game, and frees all that it made. Not for its own callbacks. */
  dispose(): void {
    if (this.#core.depth > 0 || this.#world.openLoops > 0) {
      throw new SeamError('argument', 'a game cannot be disposed of from its own callbacks');
    }
    this.shutDown();
    this.#parts.release();
    this.#parts.screen?.dispose();
    this.#core.finish();
  }

  // ---- Entities ----

  spawn(options: SpawnOptions = {}): Entity {
    const world = this.#world;
    const { c, heap, scratch } = this.#core;
    const { name, parent, active, prefab } = options;
    const desc = scratch.take(abi.spawnDesc.SIZE);
    world.writeBlueprint(desc, options);
    world.entities.write(desc + abi.entityDesc.parent, parent);
    heap.setU32(desc + abi.entityDesc.name, name === undefined ? 0 : scratch.text(name));
    heap.setBool(desc + abi.entityDesc.inactive, active === false);
    if (prefab === undefined) {
      return this.#core.finish(world.entities.require(c.entitySpawn(world.at, desc)));
    }
    writeGivenFields(world, desc, options);
    const made = c.loaderSpawnWith(world.loader, scratch.text(prefab), desc);
    return this.#core.finish(world.entities.require(made));
  }

  /** The entity that has this name, or null. */
  tryFind(name: string): Entity | null {
    const { core, at, entities } = this.#world;
    return core.finish(entities.read(core.c.entityFind(at, core.scratch.text(name))));
  }

  /** As `tryFind`, but it throws when there is none. */
  find(name: string): Entity {
    const entity = this.tryFind(name);
    if (!entity) {
      throw new SeamError('notFound', `there is no entity "${name}"`);
    }
    return entity;
  }

  /** True while a saved game is being put back. A hook that spawns asks it, since its entities were saved too. */
  get isRestoring(): boolean {
    return this.#core.c.worldIsRestoring(this.#world.at) !== 0;
  }

  /** Inactive ones count too. */
  get entityCount(): number {
    return this.#core.c.worldEntityCount(this.#world.at);
  }

  query<
    const Write extends Kinds = [],
    const Read extends Kinds = [],
    const Optional extends Kinds = [],
  >(options: QueryOptions<Write, Read, Optional>): Query<Write, Read, Optional> {
    return new Query(this.#world, options, Query.create(this.#world, options));
  }

  /** Makes a pool, or gives the one that has its name. */
  pool<Data = void>(options: PoolOptions<Data>): PoolHandle<Data> {
    return PoolHandle.create(this.#world, options);
  }

  /** A pool that a scene has made, which it does in its first step. */
  findPool(name: string): PoolHandle | null {
    const pool = new PoolHandle(this.#world, name);
    return pool.find() ? pool : null;
  }

  // ---- Components and systems ----

  /** Lets scenes name these components, and adds their systems. */
  register(...registrations: Registration[]): void {
    for (const registration of registrations) {
      this.#core.c.componentStart(this.#world.at, this.scenes.registerOne(registration));
      this.#core.finish();
    }
  }

  /** Adds a system, and gives it the entities that match already. */
  system<
    const Write extends Kinds = [],
    const Read extends Kinds = [],
    const Optional extends Kinds = [],
  >(system: SystemOptions<Write, Read, Optional> | SystemDefinition): System {
    return this.#systems.add('options' in system ? system : { options: system });
  }

  /** It may be the system of a ready component. */
  findSystem(name: string): System | null {
    const system = new System(this.#world, name);
    return system.isAdded ? system : null;
  }

  /** Does something once, after this many seconds of game time. */
  after(seconds: number, action: TimerAction, options?: TimerOptions): Timer {
    return startTimer(this.#world, seconds, action, { ...options, repeats: false });
  }

  /** Does it again and again, without drifting. A function with no entity goes on through a load. */
  every(seconds: number, action: TimerAction, options?: TimerOptions): Timer {
    return startTimer(this.#world, seconds, action, { ...options, repeats: true });
  }

  /** From `low` up to `high`, by the world's generator, whose state a saved game holds. */
  random(low = 0, high = 1): number {
    const { c } = this.#core;
    return c.randomBetween(c.worldRandom(this.#world.at), low, high);
  }

  // ---- Events. Each listening method gives a function that ends the subscription. ----

  /** `*` hears every event. */
  on<Key extends EventKey>(event: Key, listener: Listener<PayloadOf<Key>>): () => void;
  on(event: '*', listener: Listener<Record<string, unknown>>): () => void;
  on(event: EventKey | '*', listener: AnyListener): () => void {
    return this.#world.events.subscribe(event, listener);
  }

  once<Key extends EventKey>(event: Key, listener: Listener<PayloadOf<Key>>): () => void {
    return this.#world.events.subscribe(event, listener, { once: true });
  }

  /** Its listeners run before this returns, unless a listener emits it: then it waits its turn. */
  emit<Key extends EventKey>(event: Key, payload?: PayloadInput<Key>, about?: Entity | null): void {
    this.#world.events.emit('queued', event, payload, about);
  }

  /** Emits only if the payload differs from the last one for this event and entity. Gives whether it did. */
  emitChanged<Key extends EventKey>(
    event: Key,
    payload?: PayloadInput<Key>,
    about?: Entity | null,
  ): boolean {
    return this.#world.events.emit('changed', event, payload, about);
  }

  /** Its listeners run before this returns, even inside a listener. */
  emitNow<Key extends EventKey>(
    event: Key,
    payload?: PayloadInput<Key>,
    about?: Entity | null,
  ): void {
    this.#world.events.emit('now', event, payload, about);
  }

  // ---- Nodes of your own ----

  registry<Node>(options: RegistryOptions<Node>): NodeRegistry<Node> {
    return new NodeRegistry(this.#world, options);
  }

  sync<Node, Renderable, Pose = TransformFields>(
    options: SyncOptions<Node, Renderable, Pose>,
  ): Sync<Node> {
    return new RunningSync(this.#world, options);
  }

  // ---- Files ----

  /** Fetches files ahead of their use, and rejects if one cannot be had. Any other is fetched when something first needs it. */
  async preload(...locations: string[]): Promise<void> {
    await Promise.all(locations.map((location) => this.#parts.assets.require(location)));
  }

  /** Settles when each file that has been needed so far is here, or has failed. */
  assetsSettled(): Promise<void> {
    return this.#parts.assets.settled();
  }

  // ---- Tools ----

  /** As F1 does. */
  showInspector(shown = true): void {
    this.#core.c.gameShowInspector(this.#parts.at, Number(shown));
    this.#core.finish();
  }

  /** Draws the figures of `layers.stats()` over the game. */
  showStats(shown = true): void {
    this.#core.c.gameShowStats(this.#parts.at, Number(shown));
    this.#core.finish();
  }

  /** A browser grants it only just after a key or a click. */
  setFullscreen(fullscreen: boolean): void {
    this.#core.c.gameSetFullscreen(this.#parts.at, Number(fullscreen));
  }
}
