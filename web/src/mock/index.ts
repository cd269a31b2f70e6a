// The renderer that draws nothing, for tests.
import type { Core } from '../core/core.js';
import { SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import type { Engine } from '../game/engines.js';
import type { Game } from '../game/game.js';
import * as abi from '../generated/abi.js';
import { unsigned } from '../ports/checks.js';
import type { GameRenderer } from '../ports/renderer.js';
import { CallLog, type RendererCall } from './log.js';

export type { RendererCall };

export interface MockOptions {
  /** The most calls that the log keeps between two clears; by default 100,000. With 0 it is off. */
  callLimit?: number;
}

/** What the mock holds now, and what it has done so far. */
export interface MockState {
  geometries: number;
  materials: number;
  textures: number;
  targets: number;
  /** Views and layers that were drawn. */
  frames: number;
  composites: number;
  /** Calls that set or changed a geometry or a texture. */
  uploads: number;
  /** Calls that broke a rule of the adapter's table. */
  violations: number;
}

const USUAL_CALL_LIMIT = 100_000;

/** Given to several games, it tells of the last. */
export class MockRenderer implements Engine<'renderer'> {
  readonly role = 'renderer';
  /** @internal */
  readonly loaders = {};
  readonly #callLimit: number;
  #renderer?: GameRenderer;
  #log?: CallLog;

  /** @internal */
  constructor({ callLimit = USUAL_CALL_LIMIT }: MockOptions) {
    this.#callLimit = unsigned(callLimit, 'callLimit');
  }

  /** @internal */
  adapter({ c }: Core): Pointer {
    return c.mockAdapter();
  }

  /** @internal */
  attach({ renderer }: Game): void {
    this.#renderer = renderer;
    this.#log = this.#callLimit > 0 ? new CallLog(renderer, this.#callLimit) : undefined;
  }

  /**
   * Each call that has made, changed, destroyed or drawn something, oldest first. Past the limit,
   * reading this throws until the log is cleared.
   */
  get calls(): RendererCall[] {
    if (this.#callLimit === 0) {
      throw new SeamError('unavailable', 'a mock whose `callLimit` is 0 keeps no calls');
    }
    return this.#log?.read() ?? [];
  }

  /** Forgets the calls so far. */
  clear(): void {
    this.#log?.clear();
  }

  get state(): MockState {
    if (!this.#renderer) {
      throw new SeamError('unavailable', 'this mock has not been given to `createGame`');
    }
    const { marshal } = this.#renderer;
    const { core, heap } = marshal;
    const layout = abi.mockState;
    const at = core.scratch.take(layout.SIZE);
    core.c.mockInspect(this.#renderer.at, at);
    return core.finish({
      geometries: heap.u32(at + layout.geometries),
      materials: heap.u32(at + layout.materials),
      textures: heap.u32(at + layout.textures),
      targets: heap.u32(at + layout.targets),
      frames: marshal.readLong(at + layout.frames),
      composites: marshal.readLong(at + layout.composites),
      uploads: marshal.readLong(at + layout.uploads),
      violations: heap.u32(at + layout.violations),
    });
  }
}

export const mock = (options: MockOptions = {}): MockRenderer => new MockRenderer(options);
