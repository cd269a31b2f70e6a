// A game as its page holds it.
import { Bus, type SiteListener } from './bus.js';
import type { Clock } from '../clock.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Playing } from '../group.js';
import { messageOf, type Heap } from '../heap.js';
import type { Log } from '../log.js';
import { Mirrors, type Mirror } from './mirror.js';
import type { Notices } from '../notices.js';
import type { LayerService, Services } from '../layers/services.js';
import type { EngineCache } from '../engine-cache.js';
import type { Stage } from '../stage.js';
import { SiteValues, type EntityName, type Fields } from './values.js';

/** Each method that adds something returns a function that takes it away again. */
export interface SiteGame {
  /** Settles when the game has quit, drawn its --frames, or been disposed of. */
  readonly ended: Promise<void>;
  /** Listens on the bus; `*` hears every event. A name that the game does not have is warned of. */
  on(event: string, listener: SiteListener): () => void;
  /** Fields that are left out have their defaults. It throws for a payload that does not fit. */
  emit(event: string, payload?: Fields, entity?: EntityName): void;
  mirror<Node>(mirror: Mirror<Node>): () => void;
  addService(service: LayerService): () => void;
  /** Runs the conformance suite on a service that is not added, and returns its violations. */
  checkService(service: LayerService): string[];
  /** Ends the game, and frees all that it made. Not from its own callbacks. */
  dispose(): void;
}

export interface GameParts {
  heap: Heap;
  stage: Stage;
  notices: Notices;
  services: Services;
  engineCache: EngineCache;
  log: Log;
  clock: Clock;
}

export class RunningGame implements SiteGame, Playing {
  readonly ended: Promise<void>;
  readonly bus: Bus;
  readonly mirrors: Mirrors;
  private readonly layers: Pointer;
  private settle = (): void => undefined;
  private isDisposed = false;

  /** `loop` is a seam_host_loop. */
  constructor(
    private readonly parts: GameParts,
    private readonly loop: Pointer,
  ) {
    const { heap } = parts;
    const game = heap.u32(loop + abi.hostLoop.game);
    const world = heap.exports.seam_game_world(game);
    const values = new SiteValues(heap, world);
    this.layers = heap.exports.seam_game_layers(game);
    this.bus = new Bus(heap, heap.exports.seam_world_bus(world), values);
    this.mirrors = new Mirrors(heap, world, values);
    this.ended = new Promise((resolve) => (this.settle = resolve));
    parts.stage.group.playing.add(this);
  }

  private call(member: number): number {
    const { heap } = this.parts;
    const callback = heap.exports.__indirect_function_table.get(heap.u32(this.loop + member)) as (
      user: Pointer,
    ) => number;
    return callback(heap.u32(this.loop + abi.hostLoop.user));
  }

  get isLost(): boolean {
    return this.parts.engineCache.isLost;
  }

  showCue(text?: string): void {
    this.parts.notices.setCue(text);
  }

  playFrame(time: number): void {
    try {
      this.parts.clock.beginFrame(time);
      if (this.call(abi.hostLoop.turn)) {
        return;
      }
    } catch (thrown) {
      this.parts.notices.showError(`error: the game has crashed: ${messageOf(thrown)}`);
    }
    this.end();
  }

  private end(): void {
    const { stage } = this.parts;
    stage.group.playing.delete(this);
    stage.stopListening();
    this.showCue();
    this.settle();
  }

  /** Tells the game's listeners of a save that failed after it was announced as saved. */
  announceFailedSave(error: string): void {
    if (!this.isDisposed && this.bus.find('saveload.error')) {
      this.emit('saveload.error', { error });
    }
  }

  /** Runs a call from the page's code. */
  private serve<Result>(call: () => Result): Result {
    if (this.isDisposed) {
      throw new Error('the game was disposed of');
    }
    return this.parts.log.explain(call);
  }

  on(event: string, listener: SiteListener): () => void {
    return this.serve(() => this.bus.on(event, listener));
  }

  emit(event: string, payload: Fields = {}, entity?: EntityName): void {
    this.serve(() => {
      this.bus.emit(event, payload, entity ?? null);
    });
  }

  mirror<Node>(mirror: Mirror<Node>): () => void {
    return this.serve(() => this.mirrors.add(mirror));
  }

  addService(service: LayerService): () => void {
    return this.serve(() => this.parts.services.register(this.layers, service));
  }

  checkService(service: LayerService): string[] {
    return this.serve(() => this.parts.services.check(service));
  }

  dispose(): void {
    if (this.isDisposed) {
      return;
    }
    this.isDisposed = true;
    this.end();
    this.mirrors.stopAll();
    this.call(abi.hostLoop.stop);
    this.bus.forget();
    this.parts.services.forget();
    this.parts.engineCache.dispose();
    this.parts.stage.dispose();
  }
}
