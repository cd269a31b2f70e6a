// What `three()`, `mock()` and the like give, for `createGame`.
import type { Core } from '../core/core.js';
import type { Pointer } from '../exports.js';
import type { Engines } from '../options.js';
import type { Game } from './game.js';

export interface Engine<Role extends 'renderer' | 'canvas' | 'physics'> {
  readonly role: Role;
  /** @internal The loaders that its port will ask for. */
  readonly loaders: Engines;
  /** @internal Gives its adapter's table. */
  adapter(core: Core): Pointer;
  /** @internal Is told of its game before any code of the user's runs. */
  attach?(game: Game): void;
}
