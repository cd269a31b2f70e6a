// What `three()`, `mock()` and the like give, for `createGame`.
import type { Core } from '../core/core.js';
import type { Pointer } from '../exports.js';
import type { Engines } from '../options.js';

export interface Engine<Role extends 'renderer' | 'canvas' | 'physics'> {
  readonly role: Role;
  /** @internal The loaders that its port will ask for. */
  readonly loaders: Engines;
  /** @internal Gives its adapter's table. */
  adapter(core: Core): Pointer;
}
