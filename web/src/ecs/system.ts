// Systems: code that the world runs each step or frame, and as entities come and go.
import { SeamError } from '../core/errors.js';
import type { EventKey, Listener, PayloadOf } from '../events/event.js';
import type { Pointer } from '../exports.js';
import type { Game } from '../game/game.js';
import * as abi from '../generated/abi.js';
import { Blocks } from '../heap.js';
import type { Entity } from './entity.js';
import type { Run } from './loop.js';
import {
  Query,
  refuseOptionalRuns,
  writeQuery,
  type ColumnsOf,
  type Kinds,
  type QueryOptions,
  type SystemQuery,
  type ViewsOf,
} from './query.js';
import type { Body } from './visitor.js';
import type { World } from './world.js';

const PHASES = {
  beforeStep: abi.PHASE_BEFORE_STEP,
  step: abi.PHASE_STEP,
  afterStep: abi.PHASE_AFTER_STEP,
  frame: abi.PHASE_FRAME,
  render: abi.PHASE_RENDER,
};

/** Each fixed step runs the first three. Whatever gameplay can read belongs in those. */
export type Phase = keyof typeof PHASES;

/** A system as its own callbacks get it. */
export interface OwnSystem<
  Write extends Kinds,
  Read extends Kinds,
  Optional extends Kinds,
> extends System {
  readonly query: SystemQuery<Write, Read, Optional>;
}

export interface SystemOptions<
  Write extends Kinds = [],
  Read extends Kinds = [],
  Optional extends Kinds = [],
> {
  /** No two systems of a game have the same one. */
  name: string;
  query?: QueryOptions<Write, Read, Optional>;
  /** By default it is 'step'. */
  phase?: Phase;
  /** Within a phase, higher runs first, and ties run in the order added. */
  priority?: number;
  /** It runs while the game is paused, and ignores the time scale. */
  unpausable?: boolean;

  initialize?: (system: NoInfer<OwnSystem<Write, Read, Optional>>) => void;
  /** Each turn runs this, and then `each` or `eachRun`. */
  update?: (dt: number, system: NoInfer<OwnSystem<Write, Read, Optional>>) => void;
  each?: NoInfer<
    (entity: Entity, ...rest: [...ViewsOf<Write, Read, Optional>, dt: number]) => void
  >;
  eachRun?: NoInfer<(run: Run, ...rest: [...ColumnsOf<Write, Read>, dt: number]) => void>;
  shutdown?: (system: System) => void;

  /** An entity began, or is about to cease, to match. In both its components can be read. */
  added?: (entity: Entity) => void;
  removed?: (entity: Entity) => void;
  /** With `parked`, an entity that turns inactive, as in a pool, is kept instead of removed. */
  parked?: (entity: Entity) => void;
  resumed?: (entity: Entity) => void;
}

/** A system that belongs to no game yet. */
export interface SystemDefinition {
  readonly options: { readonly name: string };
}

/** For a system that is written apart from the game that it will be added to. */
export const defineSystem = <
  const Write extends Kinds = [],
  const Read extends Kinds = [],
  const Optional extends Kinds = [],
>(
  options: SystemOptions<Write, Read, Optional>,
): SystemDefinition => ({ options });

/** A system of a game, by its name. It may be a ready one. */
export class System {
  readonly #world: World;
  readonly #desc: Pointer;

  /** @internal */
  constructor(
    world: World,
    readonly name: string,
    desc: Pointer = 0,
  ) {
    this.#world = world;
    this.#desc = desc;
  }

  get game(): Game {
    return this.#world.game;
  }

  #find(): Pointer {
    const { core, at } = this.#world;
    return core.finish(core.c.systemFind(at, core.scratch.text(this.name)));
  }

  get #at(): Pointer {
    const system = this.#find();
    if (system === 0) {
      throw new SeamError('notFound', `the game has no system "${this.name}"`);
    }
    return system;
  }

  get isAdded(): boolean {
    return this.#find() !== 0;
  }

  /** Adds one that was removed, or that a scene called for without `createSystems`. */
  add(): this {
    const { core, at } = this.#world;
    if (!this.isAdded) {
      core.c.systemAdd(at, this.#desc);
    }
    return core.finish(this);
  }

  /** Takes its entities away and shuts it down. It is safe in the system's own callbacks. */
  remove(): void {
    const { core } = this.#world;
    if (this.isAdded) {
      core.c.systemRemove(this.#at);
    }
    core.finish();
  }

  /** A disabled system gets no turns, but still gets its hooks and events. */
  get enabled(): boolean {
    return this.#world.core.c.systemIsEnabled(this.#at) !== 0;
  }

  set enabled(enabled: boolean) {
    this.#world.core.c.systemSetEnabled(this.#at, Number(enabled));
    this.#world.core.finish();
  }

  setPriority(priority: number): void {
    this.#world.core.c.systemSetPriority(this.#at, priority);
  }

  /** Listens until the system shuts down. */
  on<Key extends EventKey>(event: Key, listener: Listener<PayloadOf<Key>>): () => void {
    return this.#world.events.subscribe(event, listener, { owner: this.#at });
  }
}

type AnyOptions = SystemOptions<Kinds, Kinds, Kinds>;

const HOOKS = [
  ['added', abi.ON_ENTITY_ADDED, abi.systemDesc.entityAdded],
  ['removed', abi.ON_ENTITY_REMOVED, abi.systemDesc.entityRemoved],
  ['parked', abi.ON_ENTITY_PARKED, abi.systemDesc.entityParked],
  ['resumed', abi.ON_ENTITY_RESUMED, abi.systemDesc.entityResumed],
] as const;

/** Passes the engine's calls on to one system of the user's. */
class Runner {
  readonly system: System & { query: Query<Kinds, Kinds, Kinds> };
  readonly desc: Pointer;
  private readonly hooks = new Map<number, (entity: Entity) => void>();
  private readonly body?: Body;
  /** The last one, boxed. A number that is read from memory would be boxed anew for each call. */
  private readonly dt: unknown[] = [undefined];

  constructor(
    private readonly world: World,
    private readonly options: AnyOptions,
  ) {
    const room = new Blocks(world.core.heap);
    this.desc = room.take(abi.systemDesc.SIZE);
    this.body = (options.each ?? options.eachRun) as Body | undefined;
    this.system = Object.assign(new System(world, options.name, this.desc), {
      query: this.queryAt(0),
    });
    this.check();
    this.describe(room);
  }

  private queryAt(query: Pointer): Query<Kinds, Kinds, Kinds> {
    return new Query(this.world, this.options.query ?? {}, query);
  }

  private check(): void {
    const { name, query, phase = 'step', each, eachRun } = this.options;
    if (typeof name !== 'string' || !(phase in PHASES)) {
      throw new TypeError(
        `a system needs a name, and one of the phases ${Object.keys(PHASES).join(', ')}`,
      );
    }
    if (each && eachRun) {
      throw new TypeError(`the system "${name}" has both \`each\` and \`eachRun\``);
    }
    if (eachRun) {
      refuseOptionalRuns(query ?? {});
    }
  }

  private describe(room: Blocks): void {
    const { desc, options, world } = this;
    const { core } = world;
    const { heap } = core;
    writeQuery(world, desc + abi.systemDesc.query, options.query ?? {}, room);
    heap.setU32(desc + abi.systemDesc.name, room.text(options.name));
    heap.setU32(desc + abi.systemDesc.phase, PHASES[options.phase ?? 'step']);
    heap.setU32(desc + abi.systemDesc.priority, options.priority ?? 0);
    heap.setBool(desc + abi.systemDesc.unpausable, options.unpausable ?? false);
    heap.setU32(desc + abi.systemDesc.user, core.callbacks.add(this.receive.bind(this)));
    core.writeCallback(desc + abi.systemDesc.initialize, abi.ON_INITIALIZE);
    core.writeCallback(desc + abi.systemDesc.update, abi.ON_UPDATE);
    core.writeCallback(desc + abi.systemDesc.shutdown, abi.ON_SHUTDOWN);
    for (const [name, signal, member] of HOOKS) {
      const hook = options[name];
      if (hook) {
        this.hooks.set(signal, hook);
        core.writeCallback(desc + member, signal);
      }
    }
  }

  private receive(signal: number, system: Pointer, argument: Pointer): boolean {
    const { options, world } = this;
    if (signal === abi.ON_UPDATE) {
      this.takeTurn(argument);
    } else if (signal === abi.ON_INITIALIZE) {
      this.system.query = this.queryAt(world.core.c.systemQuery(system));
      this.initialize();
    } else if (signal === abi.ON_SHUTDOWN) {
      this.system.query.forget();
      options.shutdown?.(this.system);
    } else {
      this.hooks.get(signal)?.(world.entities.require(argument));
    }
    return true;
  }

  /** One that throws is withdrawn. */
  private initialize(): void {
    try {
      this.options.initialize?.(this.system);
    } catch (thrown) {
      this.system.query.forget();
      throw thrown;
    }
  }

  private takeTurn(seconds: Pointer): void {
    const { options, system, body, dt } = this;
    const { query } = system;
    if (dt[0] !== this.world.core.memory.f32[seconds >> 2]) {
      dt[0] = this.world.core.memory.f32[seconds >> 2];
    }
    options.update?.(dt[0] as number, system);
    if (body && !query.hasEnded) {
      query.walk(!options.each, body, dt[0]);
    }
  }
}

/** The systems of the user's that a game has met. */
export class Systems {
  private readonly runners = new WeakMap<object, Runner>();

  constructor(private readonly world: World) {}

  /** Components may share a system, which they do by one descriptor. */
  prepare({ options }: SystemDefinition): { system: System; desc: Pointer } {
    const runner = this.runners.get(options) ?? new Runner(this.world, options);
    this.runners.set(options, runner);
    return runner;
  }

  add(definition: SystemDefinition): System {
    const { core, at } = this.world;
    const { system, desc } = this.prepare(definition);
    core.c.systemAdd(at, desc);
    return core.finish(system);
  }
}
