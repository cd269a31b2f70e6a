// Loading scenes, which waits for the network, and instantiating them, which does not.
import type { Diagnostic } from '../core/diagnostics.js';
import type { AnyComponent } from '../ecs/component.js';
import type { Entity } from '../ecs/entity.js';
import { System, type SystemDefinition, type Systems } from '../ecs/system.js';
import type { World } from '../ecs/world.js';
import type { Pointer } from '../exports.js';
import type { Json } from '../fields/define.js';
import * as abi from '../generated/abi.js';
import { messageOf, POINTER_SIZE } from '../heap.js';
import { kindsInMask, type Assets } from './assets.js';
import type { SceneData } from './data.js';

/** A component, perhaps with the systems that a scene which has it calls for. */
export type Registration =
  | AnyComponent
  | { readonly component: AnyComponent; readonly systems?: readonly SystemDefinition[] };

/** Such as `() => import('./health.js')`. The registration is its default export, or has the name. */
export type LazyRegistration = () => Promise<object>;

export interface InstantiateOptions {
  /** Destroys every entity and pool that was there. Otherwise the scene joins them. */
  replace?: boolean;
  /** By default true: the systems that the scene calls for are added. */
  createSystems?: boolean;
}

export interface SceneInstance {
  name: string;
  /** By the names that the scene gives them, in its order. */
  entities: Map<string, Entity>;
  /** Those that its components call for. */
  systems: System[];
  worldEntity: Entity | null;
}

interface LoadedScene {
  name: string;
  entityCount: number;
  assets: [location: string, kinds: readonly number[]][];
}

const LOADER_EVENTS = 'sceneloader.';
const DATA_ENDING = '.data.json';

function registrationIn(module: Record<string, unknown>, name: string): Registration {
  const nameOf = (each: unknown): unknown => {
    const { component = each } = (each ?? {}) as { component?: unknown };
    return typeof component === 'function' && 'definition' in component && component.name;
  };
  const found = [module, module.default, module[name]].find((each) => nameOf(each) === name);
  if (!found) {
    throw new TypeError(`the module of "${name}" exports no such component, by default or by name`);
  }
  return found as Registration;
}

export class Scenes {
  /** By their names in lower case, since a scene's may have any. */
  private readonly lazy = new Map<string, () => Promise<void>>();
  /** The components that the load under way has not known. */
  private readonly unknown = new Set<string>();
  private isReading = false;
  private unnamedCount = 0;

  /** @internal */
  constructor(
    private readonly world: World,
    private readonly systems: Systems,
    private readonly assets: Assets,
    private readonly game: Pointer,
  ) {}

  // ---- Components ----

  /** @internal Gives the seam_registration. */
  registerOne(registration: Registration): Pointer {
    const { component, systems = [] } =
      typeof registration === 'function' ? { component: registration } : registration;
    const { type } = this.world.storeOf(component);
    if (!component.definition) {
      throw new TypeError(`${component.name} is a ready component, which needs no registering`);
    }
    const descs = systems.map((system) => this.systems.prepare(system).desc);
    return this.world.core.finish(this.world.register(type, descs));
  }

  /** Lets scenes name these. Their systems are added when a scene first has them. */
  register(...registrations: Registration[]): void {
    registrations.forEach((registration) => this.registerOne(registration));
  }

  /** Each is imported and registered when a scene first names it. */
  registerLazy(loaders: Readonly<Record<string, LazyRegistration>>): void {
    for (const [name, load] of Object.entries(loaders)) {
      this.lazy.set(name.toLowerCase(), async () => {
        const module = await load();
        if (this.lazy.delete(name.toLowerCase())) {
          this.register(registrationIn(module as Record<string, unknown>, name));
        }
      });
    }
  }

  /** @internal Gives whether a load that cannot wait must fail, rather than leave a lazy component out. */
  noteUnknown(name: string): boolean {
    const load = this.lazy.get(name.toLowerCase());
    this.unknown.add(name.toLowerCase());
    if (this.isReading || !load) {
      return false;
    }
    load().catch((thrown: unknown) => {
      this.world.core.log({ severity: 'error', code: 'io', message: messageOf(thrown) });
    });
    return true;
  }

  /** @internal Loading a slot cannot wait, so this gets its level and its lazy components ahead. */
  async prepareFor(save: string): Promise<void> {
    const { level } = (JSON.parse(save) as { savedGame: { level?: string } }).savedGame;
    const files = level
      ? await this.assets.withIncludes(level, async (file) => {
          await (file.endsWith(DATA_ENDING) ? undefined : this.assets.fetch(file));
        })
      : [];
    const texts = [...files].map((file) => new TextDecoder().decode(this.assets.get(file)));
    const text = [save, ...texts].join('').toLowerCase();
    const named = [...this.lazy].filter(([name]) => text.includes(`"${name}"`));
    await Promise.all(named.map(([, load]) => load()));
  }

  // ---- Loading ----

  /** The engine's own events would come too late for a spinner, and `load` emits them instead. */
  private read(location: string): Pointer {
    const { core, events, loader } = this.world;
    events.muted = LOADER_EVENTS;
    this.isReading = true;
    const scene = core.c.loaderLoad(loader, core.scratch.text(location));
    events.muted = undefined;
    this.isReading = false;
    return scene;
  }

  /** Reads it, and if it names lazy components, drops what was logged and reads it again. */
  private async readWithComponents(location: string): Promise<LoadedScene> {
    const { core, loader } = this.world;
    const { log } = core;
    const logged: Diagnostic[] = [];
    this.unknown.clear();
    core.log = (diagnostic) => logged.push(diagnostic);
    const scene = this.read(location);
    core.log = log;
    const missing = [...this.unknown].flatMap((name) => this.lazy.get(name) ?? []);
    if (missing.length === 0) {
      logged.forEach(log);
      return this.summarize(core.finish(scene));
    }
    core.takeFailure();
    if (scene) {
      core.c.loaderUnload(loader, core.c.sceneName(scene));
    }
    await Promise.all(missing.map((load) => load()));
    return this.readWithComponents(location);
  }

  /** The scene itself may be replaced by another load while this one waits. */
  private summarize(scene: Pointer): LoadedScene {
    const { c, heap, scratch } = this.world.core;
    const count = scratch.take(4);
    const first = c.sceneAssets(scene, count);
    const locations = heap.list(first, heap.u32(count), POINTER_SIZE, (at) =>
      heap.text(heap.u32(at)),
    );
    return {
      name: heap.text(c.sceneName(scene)),
      entityCount: c.sceneEntityCount(scene),
      assets: locations.map((location, index) => [
        location,
        kindsInMask(c.sceneAssetKinds(scene, index)),
      ]),
    };
  }

  /** Data is kept as a file, since a saved game names its level by a path. */
  private locate(source: SceneData | string | URL): string {
    if (typeof source === 'string' || source instanceof URL) {
      this.assets.allow(String(source));
      return this.assets.locationOf(source);
    }
    const location = `${encodeURIComponent(source.name ?? `scene-${++this.unnamedCount}`)}${DATA_ENDING}`;
    this.assets.set(location, new TextEncoder().encode(JSON.stringify(source, null, 2)));
    return location;
  }

  /**
   * Reads a scene from data, a path or a URL, with its lazy components and its assets, and keeps it.
   * Gives the name that it is kept under. No entity is made, and any number of scenes can be kept.
   */
  async load(source: SceneData | string | URL): Promise<string> {
    const { core, events } = this.world;
    const url = this.locate(source);
    const isData = typeof source === 'object' && !(source instanceof URL);
    const given = { url, name: isData ? source.name : undefined };
    events.emit('queued', 'sceneloader.loading', given);
    let loaded;
    try {
      await this.assets.withIncludes(url, async (file) => {
        await (isData && file === url ? undefined : this.assets.refetch(file));
      });
      loaded = await this.readWithComponents(url);
      await Promise.all(
        loaded.assets.map(([location, kinds]) => this.assets.load(location, kinds)),
      );
    } catch (thrown) {
      if (!core.isStopped) {
        events.emit('queued', 'sceneloader.error', { ...given, error: messageOf(thrown) });
      }
      throw thrown;
    }
    const { name, entityCount } = loaded;
    events.emit('queued', 'sceneloader.loaded', { url, name, entityCount });
    return name;
  }

  has(name: string): boolean {
    const { core, loader } = this.world;
    return core.finish(core.c.loaderFind(loader, core.scratch.text(name)) !== 0);
  }

  /** Forgets a scene, whose entities stay. Gives whether it was kept. */
  unload(name: string): boolean {
    const { core, loader } = this.world;
    return core.finish(core.c.loaderUnload(loader, core.scratch.text(name)) !== 0);
  }

  // ---- Instantiating ----

  private describe(instance: Pointer): SceneInstance {
    const { world } = this;
    const { c, heap } = world.core;
    const member = (offset: number): number => heap.u32(instance + offset);
    const { scene, entities, entityCount, systems, systemCount, worldEntity } = abi.instance;
    const made = world.entities.readMany(member(entities), member(entityCount));
    return {
      name: heap.text(c.sceneName(member(scene))),
      entities: new Map(
        made.flatMap((entity) => (entity.name === null ? [] : [[entity.name, entity]])),
      ),
      systems: heap.list(member(systems), member(systemCount), POINTER_SIZE, (at) => {
        const desc = heap.u32(at);
        return new System(world, heap.text(heap.u32(desc + abi.systemDesc.name)), desc);
      }),
      worldEntity: world.entities.read(instance + worldEntity),
    };
  }

  /** Makes all the entities of a scene that is kept, or throws and makes none. */
  instantiate(
    name: string,
    { replace = false, createSystems = true }: InstantiateOptions = {},
  ): SceneInstance {
    const { core } = this.world;
    const desc = core.scratch.take(abi.instantiateDesc.SIZE);
    core.heap.setBool(desc + abi.instantiateDesc.replace, replace);
    core.heap.setBool(desc + abi.instantiateDesc.skipSystems, !createSystems);
    return this.describe(
      core.finish(core.c.gameInstantiate(this.game, core.scratch.text(name), desc)),
    );
  }

  /** Loads a scene, and puts it in place of what is in the world. */
  async switchTo(source: SceneData | string | URL): Promise<SceneInstance> {
    return this.instantiate(await this.load(source), { replace: true });
  }

  /** Starts again from the scene that the world began with, or was last replaced by. */
  restart(): SceneInstance {
    const { core, loader } = this.world;
    return this.describe(core.finish(core.c.loaderRestart(loader)));
  }

  // ---- Saving ----

  /** The JSON Schema of scenes, with the components that are registered, for an editor to complete from. */
  schema(): Json {
    const { core, loader } = this.world;
    return JSON.parse(core.takeText((bytes) => core.c.loaderSchema(loader, bytes))) as Json;
  }

  /** The live world as a scene. With `game`, it also holds the clock, the random state and timers. */
  save({ game = false }: { game?: boolean } = {}): SceneData {
    const { core, loader } = this.world;
    const { c, heap, scratch } = core;
    const desc = scratch.take(abi.saveDesc.SIZE);
    heap.setBool(desc + abi.saveDesc.game, game);
    heap.view.setFloat64(desc + abi.saveDesc.timestamp, Date.now(), true);
    return JSON.parse(
      core.takeText((bytes) => c.loaderSaveText(loader, 0, desc, bytes)),
    ) as SceneData;
  }
}
