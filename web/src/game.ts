// A game as its page holds it, and its loop.
import { Bus, type Listener } from './bus.js';
import type { Pointer } from './exports.js';
import * as abi from './generated/abi.js';
import { messageOf, type Heap } from './heap.js';
import { Mirrors, type Mirror } from './mirror.js';
import type { Notices } from './notices.js';
import type { LayerService, Services } from './services.js';
import type { Stage } from './stage.js';
import { Values, type Entity, type Fields } from './values.js';

/** Each method that adds something returns a function that takes it away again. */
export interface Game {
  /** Settles when the game has quit, drawn its --frames, or been disposed of. */
  readonly ended: Promise<void>;
  /** Listens on the bus. */
  on(event: string, listener: Listener): () => void;
  /** Fields that are left out have their defaults. It throws for a payload that does not fit. */
  emit(event: string, payload?: Fields, entity?: Entity): void;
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
  /** Frees what the page made for the game. */
  release(): void;
}

export class RunningGame implements Game {
  readonly ended: Promise<void>;
  readonly bus: Bus;
  readonly mirrors: Mirrors;
  private readonly layers: Pointer;
  private end = (): void => undefined;
  private request = 0;
  private isDisposed = false;

  /** `loop` is a seam_host_loop. */
  constructor(
    private readonly parts: GameParts,
    private readonly loop: Pointer,
  ) {
    const { heap } = parts;
    const game = heap.u32(loop + abi.hostLoop.game);
    const world = heap.exports.seam_game_world(game);
    const values = new Values(heap, world);
    this.layers = heap.exports.seam_game_layers(game);
    this.bus = new Bus(heap, heap.exports.seam_world_bus(world), values);
    this.mirrors = new Mirrors(heap, world, values);
    this.ended = new Promise((resolve) => (this.end = resolve));
    this.askForFrame();
  }

  private call(member: number): number {
    const { heap } = this.parts;
    const callback = heap.exports.__indirect_function_table.get(heap.u32(this.loop + member)) as (
      user: Pointer,
    ) => number;
    return callback(heap.u32(this.loop + abi.hostLoop.user));
  }

  private askForFrame(): void {
    this.request = requestAnimationFrame(() => {
      this.playFrame();
    });
  }

  private playFrame(): void {
    try {
      this.parts.stage.input.readPads();
      if (this.call(abi.hostLoop.turn)) {
        this.askForFrame();
        return;
      }
    } catch (thrown) {
      this.parts.notices.showError(`error: the game has crashed: ${messageOf(thrown)}`);
    }
    this.end();
  }

  private requireLife(): void {
    if (this.isDisposed) {
      throw new Error('the game was disposed of');
    }
  }

  on(event: string, listener: Listener): () => void {
    this.requireLife();
    return this.bus.on(event, listener);
  }

  emit(event: string, payload: Fields = {}, entity?: Entity): void {
    this.requireLife();
    this.bus.emit(event, payload, entity ?? null);
  }

  mirror<Node>(mirror: Mirror<Node>): () => void {
    this.requireLife();
    return this.mirrors.add(mirror);
  }

  addService(service: LayerService): () => void {
    this.requireLife();
    return this.parts.services.register(this.layers, service);
  }

  checkService(service: LayerService): string[] {
    this.requireLife();
    return this.parts.services.check(service);
  }

  dispose(): void {
    if (this.isDisposed) {
      return;
    }
    this.isDisposed = true;
    cancelAnimationFrame(this.request);
    this.mirrors.stopAll();
    this.call(abi.hostLoop.stop);
    this.bus.forget();
    this.parts.services.forget();
    this.parts.release();
    this.end();
  }
}
