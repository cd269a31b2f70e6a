// Walks a seam_query, and hands each entity or each run of them to a user's function.
import type { Core } from '../core/core.js';
import { SeamError } from '../core/errors.js';
import type { Memory } from '../core/memory.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { POINTER_SIZE } from '../heap.js';
import type { Hand } from './accessors.js';
import { createColumns, type Stretch } from './columns.js';
import type { ByEntity } from './entities.js';
import type { Entity } from './entity.js';
import type { View } from './views.js';
import { createVisitor, type Body, type HandedTerm, type Visit, type Visitor } from './visitor.js';
import type { Store, World } from './world.js';

/** The entities that `eachRun` has in hand. */
export interface Run {
  readonly count: number;
  /** The first `count` of these are their rows, rising. Rows in between belong to other entities. */
  readonly rows: Int32Array;
  entity(row: number): Entity;
}

/** A component that the loop hands out. */
export class Term implements Stretch, HandedTerm {
  base: Pointer = 0;
  span = 0;
  readonly size: number;
  readonly hand: Hand;
  readonly made: ByEntity<View>;
  /** As the loop that this one runs inside had it. */
  private outerWrites = 0;

  constructor(
    readonly store: Store,
    private readonly writes: boolean,
    readonly isOptional: boolean,
  ) {
    this.size = store.type.size;
    this.hand = store.hand;
    this.made = store.handed.made;
  }

  begin(): void {
    this.outerWrites = this.hand.writes;
    this.hand.writes = Number(this.writes);
  }

  letGo(): void {
    this.hand.index = this.base = 0;
  }

  end(): void {
    this.hand.writes = this.outerWrites;
    this.letGo();
  }
}

/** 0, 1, 2 and so on, which are the rows of every run that has no gaps. */
let everyRow = new Int32Array();

export class Loop implements Run, Visit {
  count = 0;
  rows = everyRow;
  hasGaps = false;
  first = 0;
  isRunning = false;
  readonly entities: ByEntity<Entity>;
  readonly core: Core;
  private readonly memory: Memory;
  private readonly listedRows = new Int32Array(abi.MOST_LISTED_ROWS);
  private visitor?: Visitor;
  /** The arguments of a body that takes runs. */
  private parts?: unknown[];
  private isCutShort = false;
  private loop: Pointer = 0;
  private ids: Pointer = 0;
  /** The index in `memory.i32` of a number that changes when an entity may have stopped matching. */
  private version = 0;

  constructor(
    private readonly world: World,
    readonly terms: readonly Term[],
  ) {
    this.entities = world.entities.known;
    this.core = world.core;
    this.memory = world.core.memory;
  }

  // ---- From run to run ----

  private begin(query: Pointer): void {
    this.loop = this.core.c.queryLoop(query);
    this.isRunning = true;
    this.world.openLoops++;
    for (let index = 0; index < this.terms.length; index++) {
      this.terms[index].begin();
    }
  }

  private takeRows(run: Pointer, span: number): void {
    const { count, listedRows } = this;
    const { i32 } = this.memory;
    this.hasGaps = count < span;
    if (this.hasGaps) {
      const listed = (run + abi.pageRun.rows) >> 2;
      for (let index = 0; index < count; index++) {
        listedRows[index] = i32[listed + index];
      }
    } else if (everyRow.length < count) {
      everyRow = new Int32Array(2 * count).map((_, index) => index);
    }
    this.rows = this.hasGaps ? listedRows : everyRow;
  }

  private take(run: Pointer): void {
    const { i32 } = this.memory;
    const span = i32[(run + abi.pageRun.span) >> 2];
    this.count = i32[(run + abi.pageRun.count) >> 2];
    this.version = i32[(run + abi.pageRun.version) >> 2] >> 2;
    this.ids = i32[(this.loop + abi.loop.entities) >> 2];
    this.first = i32[this.ids >> 2] + 1;
    for (let index = 0; index < this.terms.length; index++) {
      const term = this.terms[index];
      term.base = i32[(this.loop + abi.loop.values + index * POINTER_SIZE) >> 2];
      term.span = span;
    }
    this.takeRows(run, span);
  }

  private next(): boolean {
    // Past the last run, the engine runs the hooks that it held back, and frees what was removed.
    this.count = 0;
    for (let index = 0; index < this.terms.length; index++) {
      this.terms[index].letGo();
    }
    if (this.isCutShort) {
      return false;
    }
    const run = this.core.c.pageNextRun(this.loop);
    if (run === 0) {
      this.loop = 0;
      return false;
    }
    this.take(run);
    return true;
  }

  private end(): void {
    const { loop } = this;
    for (let index = 0; index < this.terms.length; index++) {
      this.terms[index].end();
    }
    this.isRunning = false;
    this.world.openLoops--;
    this.loop = this.count = 0;
    this.core.c.loopStop(loop);
  }

  /** It visits no more entities. */
  cutShort(): void {
    this.isCutShort = true;
    this.count = 0;
  }

  // ---- By entities ----

  private makeViews(row: number): void {
    const entity = this.entity(row);
    for (let index = 0; index < this.terms.length; index++) {
      const { base, store } = this.terms[index];
      if (base !== 0) {
        store.handed.get(entity);
      }
    }
  }

  /** The first place from this one on whose entity still matches. */
  private skipLost(from: number): number {
    const match = this.core.c.cursorSearch(this.loop, this.rows[from]);
    let place = from;
    while (place < this.count && this.rows[place] < match) {
      place++;
    }
    return place;
  }

  private visitRun(visit: Visitor, body: Body, last: unknown): void {
    const known = this.memory.i32[this.version];
    this.world.entities.meetRun(this.ids, this.rows, this.count);
    for (let place = 0; place < this.count;) {
      const isDisturbed = this.memory.i32[this.version] !== known;
      place = isDisturbed ? this.skipLost(place) : place;
      if (place < this.count) {
        const next = visit(this, place, isDisturbed ? place + 1 : this.count, body, last);
        if (next === place) {
          this.makeViews(this.rows[place]);
        }
        place = next;
      }
    }
  }

  each(query: Pointer, body: Body, last: unknown): void {
    const visit = (this.visitor ??= createVisitor(this.terms));
    this.begin(query);
    try {
      while (this.next()) {
        this.visitRun(visit, body, last);
      }
    } finally {
      this.end();
    }
  }

  // ---- By runs ----

  entity(row: number): Entity {
    if (!(this.count > 0 && row >= 0 && row <= this.rows[this.count - 1])) {
      throw new SeamError('stale', `the run in hand has no row ${row}`);
    }
    return this.world.entities.require(this.ids + abi.entity.SIZE * row);
  }

  eachRun(query: Pointer, body: Body, last: unknown): void {
    const parts = (this.parts ??= this.createParts());
    parts[parts.length - 1] = last;
    this.begin(query);
    try {
      while (this.next()) {
        this.lend(body, parts);
      }
    } finally {
      this.end();
    }
  }

  private createParts(): unknown[] {
    const columns = this.terms.map((term) => createColumns(this.memory, term.store.type, term));
    return [this, ...columns, undefined];
  }

  private lend(body: Body, parts: unknown[]): void {
    const { c } = this.core;
    c.pagePinMemory();
    try {
      body(...parts);
    } finally {
      c.pageUnpinMemory();
    }
  }
}
