// One instance of the engine, and the rules for crossing into it and back.
//
// A method of the API puts its arguments in `scratch`, calls a function of `c`, reads the result,
// and ends with `finish`. Nothing is ever thrown through C: what a user's callback throws waits
// until the outermost call has returned, and so the engine always completes what it began.
import type { Exports, Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Calls } from '../generated/calls.js';
import { Heap, messageOf } from '../heap.js';
import { Callbacks } from './callbacks.js';
import { readDiagnostic, type Diagnostic, type Logger } from './diagnostics.js';
import { SeamError } from './errors.js';
import { Memory } from './memory.js';
import { Scratch } from './scratch.js';

/** Of one call's exceptions, as when a listener throws for each of a thousand entities. */
const MOST_KEPT_EXCEPTIONS = 8;

/** A number that stays within these is never boxed. */
const SMALL_INTEGERS = 2 ** 30 - 1;

/** An object whose every property is the same. */
const allOf = <Value>(value: Value): Record<string, Value> => new Proxy({}, { get: () => value });

function refuse(message: string): () => never {
  return () => {
    throw new SeamError('stale', message);
  };
}

export class Core {
  readonly heap = new Heap();
  readonly memory = new Memory();
  readonly callbacks = new Callbacks();
  /** These two are set by `start`. */
  c!: Calls;
  scratch!: Scratch;
  /** How many of the user's callbacks are running. */
  depth = 0;
  /** Changes with each call that is finished. */
  callCount = 0;
  isStopped = false;
  /** The first error that the engine has logged in the call that is being made. */
  private failure: Diagnostic | undefined = undefined;
  private readonly exceptions: unknown[] = [];

  constructor(public log: Logger) {}

  /** The engine imports every port, and is given only those that this game has. */
  async start(module: WebAssembly.Module, ports: WebAssembly.Imports): Promise<void> {
    const cover = (): void => {
      this.memory.cover(this.heap.exports.memory.buffer);
    };
    const given: Partial<WebAssembly.Imports> = {
      ...ports,
      core: { call: this.receive.bind(this), grew: cover },
    };
    const imports = new Proxy<WebAssembly.Imports>(
      {},
      { get: (_, port: string) => given[port] ?? allOf(refuse(`the game has no ${port}`)) },
    );
    const { exports } = await WebAssembly.instantiate(module, imports);
    this.heap.exports = exports as unknown as Exports;
    this.c = exports as unknown as Calls;
    cover();
    this.heap.exports._initialize();
    this.scratch = new Scratch(this.heap, this.memory);
  }

  /** From now on every call throws. */
  stop(): void {
    this.isStopped = true;
    this.c = allOf(refuse('the game was disposed of')) as unknown as Calls;
  }

  /** Fills a seam_context, so that what is made with it logs here. */
  writeContext(at: Pointer): void {
    const logger = at + abi.context.logger;
    const handle = this.callbacks.add((_, diagnostic) => {
      this.note(readDiagnostic(this.heap, diagnostic));
    });
    this.writeCallback(logger + abi.logger.write, abi.ON_LOG);
    this.heap.setU32(logger + abi.logger.user, handle);
  }

  /** Fills a member that is a callback. */
  writeCallback(at: Pointer, signal: number): void {
    this.heap.setU32(at, this.c.pageCallback(signal));
  }

  private note(diagnostic: Diagnostic): void {
    if (diagnostic.severity === 'error' && !this.failure) {
      this.failure = diagnostic;
    } else {
      this.log(diagnostic);
    }
  }

  // ---- From C to a script ----

  private receive(handle: number, signal: number, first: Pointer, second: Pointer): unknown {
    const callback = this.callbacks.get(handle);
    const { failure } = this;
    const floor = this.scratch.hold();
    // The log adds to the failure of the call that is being made. Others make calls of their own.
    this.failure = signal === abi.ON_LOG ? failure : undefined;
    this.depth++;
    try {
      return callback?.(signal, first, second);
    } catch (thrown) {
      this.keep(thrown);
      return 0;
    } finally {
      this.leave(floor, failure);
    }
  }

  /** Runs a user's code from a port's own import, which must catch what this throws again. */
  callOut<Result>(work: () => Result): Result {
    const { failure } = this;
    const floor = this.scratch.hold();
    this.failure = undefined;
    this.depth++;
    try {
      return work();
    } catch (thrown) {
      this.keep(thrown);
      throw thrown;
    } finally {
      this.leave(floor, failure);
    }
  }

  private leave(floor: number, failure: Diagnostic | undefined): void {
    this.depth--;
    this.scratch.clear();
    this.scratch.letGo(floor);
    this.failure = failure ?? this.failure;
  }

  /** Has the outermost call throw this as it ends. */
  keep(thrown: unknown): void {
    const { exceptions } = this;
    const isNew = exceptions.every((each) => messageOf(each) !== messageOf(thrown));
    if (isNew && exceptions.length < MOST_KEPT_EXCEPTIONS) {
      exceptions.push(thrown);
    }
  }

  // ---- From a script to C ----

  /** Ends a call: frees its arguments, and throws what went wrong in it. Gives `result` back. */
  finish(): void;
  finish<Result>(result: Result): Result;
  finish(result?: unknown): unknown {
    this.callCount = (this.callCount + 1) & SMALL_INTEGERS;
    this.scratch.clear();
    if (this.failure !== undefined || (this.exceptions.length > 0 && this.depth === 0)) {
      throw this.takeTrouble();
    }
    return result;
  }

  /** Forgets the failure of the call, for a caller that has a better way to tell of it. */
  takeFailure(): Diagnostic | undefined {
    const { failure } = this;
    this.failure = undefined;
    return failure;
  }

  /** A callback's exception comes first, since a failure beside it is as a rule its effect. */
  private takeTrouble(): unknown {
    const failure = this.takeFailure();
    if (failure && (this.depth > 0 || this.exceptions.length === 0)) {
      return new SeamError(failure.code, failure.message, failure.place);
    }
    const [first, ...others] = this.exceptions.splice(0);
    for (const other of others) {
      const message = other instanceof Error ? (other.stack ?? other.message) : String(other);
      this.log({ severity: 'error', code: 'other', message });
    }
    return first;
  }
}
