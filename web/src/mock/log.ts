// The calls made to a game's renderer, from scripts and from C. library/call_log.c keeps them.
import { SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { signatures } from '../generated/port-log.js';
import { Blocks } from '../heap.js';
import type { Handle } from '../ports/handles.js';
import type { Marshal } from '../ports/marshal.js';
import type { GameRenderer } from '../ports/renderer.js';

/** Not an object: one with text in `x`, `y` and `z` would make V8 box the numbers of every vector. */
type Members = [name: string, form: Form][];

/** How an argument is read from what an observer is told. */
type Form =
  'number' | 'boolean' | 'text' | { handle: string } | { names: string[] } | { members: Members };

/** @internal */
export interface Signature {
  method: string;
  forms: Form[];
  /** The handle that it gives. */
  makes?: Form;
  /** What comes before the arguments among the numbers. */
  after?: Form;
}

export interface RendererCall {
  /** As `game.renderer` names it. The game itself calls `advance`, `draw` and `resize`. */
  method: string;
  /** Vectors and descriptors are whole objects, however they were given. An array is its length. */
  args: unknown[];
  /** What a `create` method made. It is not enumerable, so `toEqual` passes it by. */
  readonly result?: Handle;
}

const MOST_FLOAT_DIGITS = 9;

/** The number that was written, so that 0.15 does not come back as 0.15000000596. */
function shortest(float: number): number {
  for (let digits = 1; digits < MOST_FLOAT_DIGITS && !Number.isInteger(float); digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) {
      return short;
    }
  }
  return float;
}

/** Reads a seam_page_logged_call from its start to its end. */
class CallReader {
  private readonly handles: Pointer[];
  private readonly numbers: number[];
  private readonly text: string;

  constructor(
    private readonly marshal: Marshal,
    at: Pointer,
  ) {
    const { heap } = marshal;
    const { object, other, third, numberCount, SIZE } = abi.pageLoggedCall;
    this.handles = [at + object, at + other, at + third];
    this.numbers = Array.from(heap.floats(at + SIZE, heap.u32(at + numberCount)), shortest);
    this.text = marshal.readText(at + SIZE + 4 * this.numbers.length);
  }

  /** Gives undefined for what the observer was not told. */
  read(form: Form, hasText = false): unknown {
    if (form === 'text') {
      return hasText ? this.text : undefined;
    } else if (typeof form === 'object' && 'handle' in form) {
      const at = this.handles.shift();
      return at && this.marshal.handles.read(form.handle, at);
    } else if (typeof form === 'object' && 'members' in form) {
      return this.readStruct(form.members, hasText);
    }
    const number = this.numbers.shift();
    if (number === undefined || form === 'number') {
      return number;
    }
    return form === 'boolean' ? number !== 0 : (form.names[number] ?? null);
  }

  /** No shape is told as one whose primitive is none. */
  private readStruct(forms: Members, hasText: boolean): unknown {
    const members = forms
      .map(([name, form]) => [name, this.read(form, hasText)] as const)
      .filter(([, value]) => value !== undefined);
    if (members.some(([, value]) => value === null)) {
      return null;
    }
    return members.length > 0 ? Object.fromEntries(members) : undefined;
  }
}

function readCall(marshal: Marshal, at: Pointer): RendererCall {
  const name = marshal.heap.text(marshal.heap.u32(at + abi.pageLoggedCall.function));
  const { method, forms, makes, after } = signatures[name] ?? { method: name, forms: [] };
  const reader = new CallReader(marshal, at);
  const result = makes && reader.read(makes);
  if (after) {
    reader.read(after);
  }
  const args = forms.map((form) => reader.read(form, name.startsWith('seam_label_')));
  while (args.length > 0 && args.at(-1) === undefined) {
    args.pop();
  }
  return Object.defineProperty({ method, args }, 'result', { value: result });
}

/** It only reads the engine's memory, so it outlasts the game. */
export class CallLog {
  private readonly marshal: Marshal;
  private readonly at: Pointer;
  private calls: RendererCall[] = [];

  constructor(
    renderer: GameRenderer,
    private readonly limit: number,
  ) {
    const { core, heap } = (this.marshal = renderer.marshal);
    this.at = new Blocks(heap).take(abi.pageCallLog.SIZE);
    heap.setU32(this.at + abi.pageCallLog.limit, limit);
    core.finish(core.c.pageLogCalls(this.at, renderer.at));
  }

  /** A log with a gap would let a test pass that should not, so it is refused. */
  read(): RendererCall[] {
    const { marshal, calls, limit } = this;
    const { heap } = marshal;
    const { count, bytes, hasOverflowed } = abi.pageCallLog;
    const waiting = heap.u32(this.at + count);
    if (heap.bool(this.at + hasOverflowed) || calls.length + waiting > limit) {
      throw new SeamError(
        'limit',
        `the renderer has had more than the ${limit} calls that its log keeps. ` +
          'Call `clear()` before the steps that matter, or raise `mock({ callLimit })`',
      );
    }
    for (let index = 0, at = heap.u32(this.at + bytes); index < waiting; index++) {
      calls.push(readCall(marshal, at));
      at += heap.u32(at + abi.pageLoggedCall.size);
    }
    this.empty();
    return calls;
  }

  private empty(): void {
    const { count, capacity } = abi.pageCallLog;
    this.marshal.heap.bytes(this.at + count, capacity - count).fill(0);
  }

  clear(): void {
    this.empty();
    this.calls = [];
  }
}
