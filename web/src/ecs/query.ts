// Finding entities by what they have.
import { SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import type { DeepReadonly } from '../fields/define.js';
import * as abi from '../generated/abi.js';
import { POINTER_SIZE, type Room } from '../heap.js';
import type { Columns } from './columns.js';
import type { AnyComponent, FieldsOf } from './component.js';
import type { Entity } from './entity.js';
import { Loop, Term, type Run } from './loop.js';
import type { Body } from './visitor.js';
import type { World } from './world.js';

export type Kinds = readonly AnyComponent[];

/** An entity must pass every filter. A loop gets `write`, `read` and `optional`, in that order. */
export interface QueryOptions<
  Write extends Kinds = Kinds,
  Read extends Kinds = Kinds,
  Optional extends Kinds = Kinds,
> {
  /** It has these, and each that a loop visits is marked as changed. */
  write?: Write;
  /** It has these. */
  read?: Read;
  /** It need not have these. */
  optional?: Optional;
  /** It has these, which the loop does not need. */
  required?: Kinds;
  /** It has none of these. */
  excluded?: Kinds;
  /** It has at least one of these. */
  anyOf?: Kinds;
  tags?: readonly string[];
  excludedTags?: readonly string[];
  /** A loop visits it only if it newly matches, or another has changed one of these since. */
  changed?: Kinds;
  includeInactive?: boolean;
  /** A component that is not enabled counts as missing. */
  skipDisabled?: boolean;
}

/** What a loop over entities is given for its terms. */
export type ViewsOf<Write extends Kinds, Read extends Kinds, Optional extends Kinds> = [
  ...{ [Index in keyof Write]: FieldsOf<Write[Index]> },
  ...{ [Index in keyof Read]: DeepReadonly<FieldsOf<Read[Index]>> },
  ...{ [Index in keyof Optional]: FieldsOf<Optional[Index]> | undefined },
];

/** What a loop over runs is given. */
export type ColumnsOf<Write extends Kinds, Read extends Kinds> = [
  ...{ [Index in keyof Write]: Columns<FieldsOf<Write[Index]>> },
  ...{ [Index in keyof Read]: Columns<FieldsOf<Read[Index]>> },
];

const KEYS: readonly string[] = [
  ...['write', 'read', 'optional', 'required', 'excluded', 'anyOf', 'tags', 'excludedTags'],
  ...['changed', 'includeInactive', 'skipDisabled'],
];

function within<Item>(name: string, items: readonly Item[] = []): readonly Item[] {
  if (items.length > abi.MAX_TERMS) {
    throw new SeamError('limit', `a query has at most ${abi.MAX_TERMS} ${name}`);
  }
  return items;
}

function termsOf(options: QueryOptions): [AnyComponent, number][] {
  const { write = [], read = [], optional = [], required = [], changed = [] } = options;
  const terms = new Map<AnyComponent, number>();
  const lists = [
    [write, abi.WRITE],
    [read, abi.READ],
    [optional, abi.OPTIONAL],
    [required, abi.READ],
  ] as const;
  for (const [components, flags] of lists) {
    for (const component of components) {
      if (terms.has(component)) {
        throw new SeamError('argument', `a query names ${component.name} twice`);
      }
      terms.set(component, flags);
    }
  }
  for (const component of changed) {
    terms.set(component, (terms.get(component) ?? abi.READ) | abi.CHANGED);
  }
  return [...terms];
}

/** Fills a seam_query_desc. */
export function writeQuery(world: World, desc: Pointer, options: QueryOptions, room: Room): void {
  const { heap } = world.core;
  const stray = Object.keys(options).find((key) => !KEYS.includes(key));
  if (stray !== undefined) {
    throw new TypeError(`a query has no "${stray}"; it has ${KEYS.join(', ')}`);
  }
  const typeOf = (component: AnyComponent): Pointer => world.storeOf(component).type.at;
  const writeList = (name: 'excluded' | 'anyOf' | 'tags' | 'excludedTags', items?: Pointer[]) => {
    within(name, items).forEach((item, index) => {
      heap.setU32(desc + abi.queryDesc[name] + index * POINTER_SIZE, item);
    });
  };
  within('components', termsOf(options)).forEach(([component, flags], index) => {
    const term = desc + abi.queryDesc.terms + index * abi.term.SIZE;
    heap.setU32(term + abi.term.type, typeOf(component));
    heap.setU32(term + abi.term.flags, flags);
  });
  writeList('excluded', options.excluded?.map(typeOf));
  writeList('anyOf', options.anyOf?.map(typeOf));
  writeList(
    'tags',
    options.tags?.map((tag) => room.text(tag)),
  );
  writeList(
    'excludedTags',
    options.excludedTags?.map((tag) => room.text(tag)),
  );
  heap.setBool(desc + abi.queryDesc.includeInactive, options.includeInactive ?? false);
  heap.setBool(desc + abi.queryDesc.skipDisabled, options.skipDisabled ?? false);
}

export function refuseOptionalRuns({ optional = [] }: QueryOptions): void {
  if (optional.length > 0) {
    throw new SeamError('argument', 'a query with optional components has no columns; use `each`');
  }
}

export class Query<Write extends Kinds = [], Read extends Kinds = [], Optional extends Kinds = []> {
  readonly #world: World;
  readonly #options: QueryOptions;
  /** One for each depth to which loops over this query have nested. */
  readonly #loops: Loop[] = [];
  #query: Pointer;

  /** @internal */
  constructor(world: World, options: QueryOptions, query: Pointer) {
    this.#world = world;
    this.#options = options;
    this.#query = query;
  }

  /** @internal */
  static create(world: World, options: QueryOptions): Pointer {
    const { core } = world;
    const desc = core.scratch.take(abi.queryDesc.SIZE);
    writeQuery(world, desc, options, core.scratch);
    return core.finish(core.c.queryCreate(world.at, desc));
  }

  get #at(): Pointer {
    if (this.#query === 0) {
      throw new SeamError('stale', 'the query has ended');
    }
    return this.#query;
  }

  #freeLoop(): Loop {
    const loops = this.#loops;
    for (let depth = 0; depth < loops.length; depth++) {
      if (!loops[depth].isRunning) {
        return loops[depth];
      }
    }
    const { write = [], read = [], optional = [] } = this.#options;
    const terms = [...write, ...read, ...optional].map(
      (component, index) =>
        new Term(
          this.#world.storeOf(component),
          index < write.length,
          optional.includes(component),
        ),
    );
    loops.push(new Loop(this.#world, terms));
    return loops[loops.length - 1];
  }

  /** This and the next two ignore `changed`. */
  get count(): number {
    return this.#world.core.c.queryCount(this.#at);
  }

  matches(entity: Entity): boolean {
    const { slot, generation } = this.#world.entities.own(entity);
    return this.#world.core.c.queryMatches(this.#at, slot, generation) !== 0;
  }

  /** The match that was spawned first. */
  get first(): Entity | null {
    return this.#world.entities.read(this.#world.core.c.queryOldest(this.#at));
  }

  /** Those that a loop visits. */
  entities(): Entity[] {
    const entities: Entity[] = [];
    this.walk(false, (entity) => entities.push(entity as Entity), undefined);
    return this.#world.core.finish(entities);
  }

  /** The body may spawn, destroy, add and remove. What begins to match meanwhile is not visited. */
  each(body: (entity: Entity, ...components: ViewsOf<Write, Read, Optional>) => void): void {
    this.walk(false, body as Body, undefined);
    this.#world.core.finish();
  }

  eachRun(body: (run: Run, ...columns: ColumnsOf<Write, Read>) => void): void {
    refuseOptionalRuns(this.#options);
    this.walk(true, body as Body, undefined);
    this.#world.core.finish();
  }

  /** @internal */
  walk(byRuns: boolean, body: Body, last: unknown): void {
    if (byRuns) {
      this.#freeLoop().eachRun(this.#at, body, last);
    } else {
      this.#freeLoop().each(this.#at, body, last);
    }
  }

  /** @internal For the query of a system, which ends with that. */
  forget(): void {
    this.#query = 0;
    this.#loops.forEach((loop) => {
      loop.cutShort();
    });
  }

  /** @internal */
  get hasEnded(): boolean {
    return this.#query === 0;
  }

  /** A query that is not destroyed lasts as long as the game, so make each only once. */
  destroy(): void {
    this.#world.core.c.queryDestroy(this.#query);
    this.#world.core.finish();
    this.forget();
  }
}

/** A system's own query, which only the system's end destroys. */
export type SystemQuery<Write extends Kinds, Read extends Kinds, Optional extends Kinds> = Omit<
  Query<Write, Read, Optional>,
  'destroy'
>;
