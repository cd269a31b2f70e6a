// The world's clock.
import type { World } from '../ecs/world.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';

export class Time {
  /** The length of a fixed step. */
  readonly stepSeconds: number;
  readonly #world: World;
  readonly #clock: Pointer;

  /** @internal */
  constructor(world: World, stepsPerSecond: number) {
    this.#world = world;
    this.#clock = world.core.c.worldClock(world.at);
    this.stepSeconds = 1 / stepsPerSecond;
  }

  #count(offset: number): number {
    const { heap } = this.#world.core;
    return heap.u32(this.#clock + offset) + 2 ** 32 * heap.u32(this.#clock + offset + 4);
  }

  /** Fixed steps completed. */
  get step(): number {
    return this.#count(abi.clock.step);
  }

  get frame(): number {
    return this.#count(abi.clock.frame);
  }

  /** Game time, which is scaled, and stands still while paused. */
  get seconds(): number {
    return this.#world.core.heap.view.getFloat64(this.#clock + abi.clock.gameSeconds, true);
  }

  /** How far real time is into the next step, from 0 up to 1. */
  get alpha(): number {
    return this.#world.core.heap.f32(this.#clock + abi.clock.alpha);
  }

  /** While it is set, only unpausable systems run. */
  get paused(): boolean {
    return this.#world.core.heap.bool(this.#clock + abi.clock.paused);
  }

  set paused(paused: boolean) {
    const { core, at } = this.#world;
    core.c.worldSetPaused(at, Number(paused));
    core.finish();
  }

  /** Multiplies the time that pausable systems and timers see. */
  get scale(): number {
    return this.#world.core.heap.f32(this.#clock + abi.clock.timeScale);
  }

  set scale(scale: number) {
    const { core, at } = this.#world;
    core.c.worldSetTimeScale(at, scale);
    core.finish();
  }
}
