// The innermost loop, which hands each entity of a run to a user's function.
import type { Hand } from './accessors.js';
import type { ByEntity } from './entities.js';
import type { Entity } from './entity.js';
import type { View } from './views.js';

export type Body = (...parts: unknown[]) => void;

export interface HandedTerm {
  /** The address of the component in row 0, which is 0 for an optional one that is missing. */
  readonly base: number;
  readonly size: number;
  readonly isOptional: boolean;
  readonly hand: Hand;
  readonly made: ByEntity<View>;
}

/** The run in hand, whose entities all have their objects. */
export interface Visit {
  readonly count: number;
  readonly rows: Int32Array;
  readonly hasGaps: boolean;
  /** The index of the entity in row 0. */
  readonly first: number;
  readonly entities: ByEntity<Entity>;
  readonly terms: readonly HandedTerm[];
  /** While a body makes no call into the engine, no entity can have stopped matching. */
  readonly core: { readonly callCount: number };
}

/**
 * Visits the entities from one place among the rows up to another, and gives the place that is next.
 * It stops before one whose views are yet to be made, and after one whose body has called the engine.
 * Code for those cases would crowd the body out of the compiler.
 */
export type Visitor = (run: Visit, from: number, end: number, body: Body, last: unknown) => number;

function take(
  { base, size, hand, made }: HandedTerm,
  index: number,
  row: number,
): View | undefined {
  hand.index = base && index;
  hand.at = base + row * size;
  return made[hand.index];
}

const visitOne: Visitor = ({ rows, first, entities, terms }, place, _end, body, last) => {
  const index = first + rows[place];
  if (terms.some(({ base, made }) => base !== 0 && !made[index])) {
    return place;
  }
  body(entities[index], ...terms.map((term) => take(term, index, rows[place])), last);
  return place + 1;
};

let compiledCount = 0;
let mayCompile = true;

/** A loop of `visitOne`, with its terms written out. The number makes each a function of its own. */
function sourceFor(terms: readonly HandedTerm[]): string {
  const each = (format: (n: number, term: HandedTerm) => string): string =>
    terms.map((term, n) => format(n, term)).join('');
  const declare = (n: number): string =>
    `const base${n} = terms[${n}].base | 0, hand${n} = terms[${n}].hand, made${n} = terms[${n}].made;`;
  const find = (n: number, { isOptional }: HandedTerm): string => `
    const index${n} = ${isOptional ? `base${n} && ` : ''}index, view${n} = made${n}[index${n}];
    if (view${n} === undefined && base${n} !== 0) return place;`;
  const hold = (n: number, { size }: HandedTerm): string =>
    `hand${n}.index = index${n}; hand${n}.at = (base${n} + Math.imul(row, ${size})) | 0;`;
  return `// ${++compiledCount}
    const { rows, entities, terms, core } = run;
    const first = run.first | 0, callCount = core.callCount | 0, gaps = run.hasGaps ? 1 : 0;
    ${each(declare)}
    for (let place = from | 0; place < (end | 0); place++) {
      const row = gaps === 0 ? place : rows[place], index = (first + row) | 0;
      ${each(find)}
      ${each(hold)}
      body(entities[index], ${each((n) => `view${n}, `)}last);
      if (core.callCount !== callCount) return place + 1;
    }
    return end;`;
}

/**
 * A loop that only ever calls one body is compiled together with it, which makes it several times
 * quicker and free of garbage. A page whose Content Security Policy forbids that gets the plain one.
 */
export function createVisitor(terms: readonly HandedTerm[]): Visitor {
  try {
    const parameters = ['run', 'from', 'end', 'body', 'last'];
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- Only numbers go into its text.
    return mayCompile ? (new Function(...parameters, sourceFor(terms)) as Visitor) : visitOne;
  } catch {
    mayCompile = false;
    return visitOne;
  }
}
