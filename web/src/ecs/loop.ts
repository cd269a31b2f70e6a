// Walks a seam_query, and hands each entity or each run of them to a user's function.
import { SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { POINTER_SIZE } from '../heap.js';
import { createColumns, type Stretch } from './columns.js';
import type { Entity } from './entity.js';
import type { Hand, View, Views } from './views.js';
import type { Store, World } from './world.js';

/** The entities that `eachRun` has in hand. */
export interface Run {
  readonly count: number;
  /** The first `count` of these are their rows, rising. Rows in between belong to other entities. */
  readonly rows: Int32Array;
  entity(row: number): Entity;
}

export type Body = (...parts: unknown[]) => void;

/** A component that the loop hands out. */
export class Term implements Stretch {
  base: Pointer = 0;
  span = 0;
  readonly hand: Hand;
  private readonly views: Views;
  private readonly made: (View | undefined)[];
  private readonly size: number;
  private columns?: object;
  /** As the loop that this one runs inside had it. */
  private outerWrites = false;

  constructor(
    readonly store: Store,
    readonly writes: boolean,
  ) {
    this.views = store.views;
    this.made = store.views.made;
    this.hand = store.views.hand;
    this.size = store.type.size;
  }

  begin(): void {
    this.outerWrites = this.hand.writes;
    this.hand.writes = this.writes;
    this.hand.index = 0;
  }

  end(): void {
    this.hand.writes = this.outerWrites;
    this.hand.index = this.base = 0;
  }

  take(entity: Entity, index: number, row: number): View | undefined {
    const { hand, base } = this;
    if (base === 0) {
      return undefined;
    }
    const view = this.made[index] ?? this.views.get(entity);
    hand.index = index;
    hand.at = (base + Math.imul(row, this.size)) | 0;
    return view;
  }

  columnsIn(world: World): object {
    return (this.columns ??= createColumns(world.core.memory, this.store.type, this));
  }
}

/** 0, 1, 2 and so on, which are the rows of every run that has no gaps. */
let everyRow = new Int32Array();

export class Loop implements Run {
  count = 0;
  rows = everyRow;
  isRunning = false;
  private readonly listedRows = new Int32Array(abi.MOST_LISTED_ROWS);
  private readonly parts: unknown[];
  private isCutShort = false;
  private loop: Pointer = 0;
  private ids: Pointer = 0;
  /** The index in `memory.i32` of a number that changes when an entity may have stopped matching. */
  private version = 0;

  constructor(
    private readonly world: World,
    private readonly terms: readonly Term[],
  ) {
    this.parts = Array.from({ length: terms.length + 2 });
  }

  entity(row: number): Entity {
    if (!this.isRunning || !(row >= 0 && row <= this.rows[this.count - 1])) {
      throw new SeamError('stale', `the run in hand has no row ${row}`);
    }
    return this.world.entities.require(this.ids + 8 * row);
  }

  private takeRows(run: Pointer, span: number): void {
    const { i32 } = this.world.core.memory;
    const { count, listedRows } = this;
    if (count < span) {
      const listed = (run + abi.pageRun.rows) >> 2;
      for (let index = 0; index < count; index++) {
        listedRows[index] = i32[listed + index];
      }
    } else if (everyRow.length < count) {
      everyRow = new Int32Array(2 * count).map((_, index) => index);
    }
    this.rows = count < span ? listedRows : everyRow;
  }

  private letGo(): void {
    this.count = 0;
    for (let index = 0; index < this.terms.length; index++) {
      this.terms[index].hand.index = this.terms[index].base = 0;
    }
  }

  /** It visits no more entities. */
  cutShort(): void {
    this.isCutShort = true;
    this.count = 0;
  }

  private next(): boolean {
    const { core } = this.world;
    // Past the last run, the engine runs the hooks that it held back and frees what was removed.
    this.letGo();
    const run = this.isCutShort ? 0 : core.c.pageNextRun(this.loop);
    if (run === 0) {
      this.loop = this.isCutShort ? this.loop : 0;
      return false;
    }
    const { i32 } = core.memory;
    const span = i32[(run + abi.pageRun.span) >> 2];
    this.count = i32[(run + abi.pageRun.count) >> 2];
    this.version = i32[(run + abi.pageRun.version) >> 2] >> 2;
    this.ids = i32[(this.loop + abi.loop.entities) >> 2];
    for (let index = 0; index < this.terms.length; index++) {
      const term = this.terms[index];
      term.base = i32[(this.loop + abi.loop.values + index * POINTER_SIZE) >> 2];
      term.span = span;
    }
    this.takeRows(run, span);
    return true;
  }

  private begin(query: Pointer): void {
    this.loop = this.world.core.c.queryLoop(query);
    this.isRunning = true;
    this.world.openLoops++;
    for (let index = 0; index < this.terms.length; index++) {
      this.terms[index].begin();
    }
  }

  private end(): void {
    const { loop } = this;
    for (let index = this.terms.length - 1; index >= 0; index--) {
      this.terms[index].end();
    }
    this.isRunning = false;
    this.world.openLoops--;
    this.loop = 0;
    this.world.core.c.loopStop(loop);
  }

  each(query: Pointer, body: Body, last: unknown): void {
    this.begin(query);
    try {
      while (this.next()) {
        this.visit(body, last);
      }
    } finally {
      this.end();
    }
  }

  private visit(body: Body, last: unknown): void {
    const { core, entities } = this.world;
    const { memory } = core;
    const { rows, version, terms } = this;
    const ids = this.ids >> 2;
    const known = memory.i32[version];
    let nextMatch = -1;
    for (let place = 0; place < this.count; place++) {
      const row = rows[place];
      if (memory.i32[version] !== known) {
        nextMatch = row < nextMatch ? nextMatch : core.c.cursorSearch(this.loop, row);
        if (nextMatch !== row) {
          continue;
        }
      }
      const slot = memory.i32[ids + 2 * row];
      const entity = entities.get(slot, memory.i32[ids + 2 * row + 1]);
      const index = slot + 1;
      // Spreading the arguments would take as long as all the rest.
      if (terms.length === 1) {
        body(entity, terms[0].take(entity, index, row), last);
      } else if (terms.length === 2) {
        body(entity, terms[0].take(entity, index, row), terms[1].take(entity, index, row), last);
      } else {
        body(...this.takeAll(entity, row, last));
      }
    }
  }

  private takeAll(entity: Entity, row: number, last: unknown): unknown[] {
    const { parts, terms } = this;
    parts[0] = entity;
    for (let index = 0; index < terms.length; index++) {
      parts[index + 1] = terms[index].take(entity, entity.slot + 1, row);
    }
    parts[terms.length + 1] = last;
    return parts;
  }

  eachRun(query: Pointer, body: Body, last: unknown): void {
    const { parts, terms, world } = this;
    parts[0] = this;
    for (let index = 0; index < terms.length; index++) {
      parts[index + 1] = terms[index].columnsIn(world);
    }
    parts[terms.length + 1] = last;
    this.begin(query);
    try {
      while (this.next()) {
        this.lend(body);
      }
    } finally {
      this.end();
    }
  }

  private lend(body: Body): void {
    const { c } = this.world.core;
    c.pagePinMemory();
    try {
      body(...this.parts);
    } finally {
      c.pageUnpinMemory();
    }
  }
}
