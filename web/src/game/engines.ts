// What `three()`, `mock()` and the like give, for `createGame`.
import type { Core } from '../core/core.js';
import { SeamError } from '../core/errors.js';
import type { EngineCache } from '../engine-cache.js';
import type { Pointer } from '../exports.js';
import type { Engines } from '../options.js';
import type { RenderAdapter } from '../render/adapter.js';
import type { AdapterSource } from '../render/port.js';
import type { Game } from './game.js';
import type { GameOptions } from './options.js';

export interface Engine<Role extends 'renderer' | 'canvas' | 'physics'> {
  readonly role: Role;
  /** @internal The loaders that its port will ask for. */
  readonly loaders: Engines;
  /** @internal Gives its adapter's table. */
  adapter(core: Core): Pointer;
  /** @internal For a renderer of the user's. */
  readonly createAdapter?: () => RenderAdapter;
  /** @internal Is told of its game before any code of the user's runs. */
  attach?(game: Game): void;
}

const DRAW_IN_A_PAGE = ['three', 'babylon', 'pixi'] as const;

/** @internal The engine among these that needs a page, if one does. */
export const findPageEngine = (loaders: Engines): string | undefined =>
  DRAW_IN_A_PAGE.find((name) => loaders[name]);

/** @internal */
export function checkContainer({ renderer, canvas, container }: GameOptions): void {
  const name = findPageEngine({ ...renderer.loaders, ...canvas?.loaders });
  if (name && !container) {
    const advice =
      typeof document === 'undefined'
        ? 'there is no page here; a test in Node takes `renderer: mock()` and no `canvas`'
        : `the one given is ${String(container)}; pass an element that has a size`;
    throw new SeamError('argument', `${name}() draws in the game's \`container\`, and ${advice}`);
  }
}

/** @internal What a user's adapter throws goes to `onThrow`, so that it keeps its stack. */
export function adaptersOf(
  { createAdapter }: Engine<'renderer'>,
  engines: EngineCache,
  onThrow: (thrown: unknown) => void,
): AdapterSource {
  return createAdapter
    ? { create: () => createAdapter(), onThrow }
    : { create: (name) => engines.get(name).createAdapter() };
}
