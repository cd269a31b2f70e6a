import { SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import type { Marshal } from './marshal.js';

/** What the renderer, the canvas, the audio, the input and the physics of a game have in common. */
export abstract class Port {
  /** @internal */
  readonly marshal: Marshal;
  readonly #at: Pointer;
  /** @internal Why a game may not have it. */
  protected readonly absence: string = 'the game does not have this port';

  /** @internal */
  constructor(marshal: Marshal, at: Pointer) {
    this.marshal = marshal;
    this.#at = at;
  }

  /** @internal */
  get at(): Pointer {
    if (this.#at === 0) {
      throw new SeamError('unavailable', this.absence);
    }
    return this.#at;
  }
}
