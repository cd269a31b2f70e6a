import type { Logger } from '../core/diagnostics.js';
import type { SceneData } from '../scenes/data.js';
import type { LazyRegistration, Registration } from '../scenes/scenes.js';
import type { Engine } from './engines.js';
import type { Game } from './game.js';

export interface GameOptions {
  /** The one line that chooses the engine: `three()`, `babylon()` or `mock()`. */
  renderer: Engine<'renderer'>;
  /** The game fills it, and gets the keys while it has the focus. Only `mock()` does without. */
  container?: HTMLElement;
  /** `pixi()` draws 2D with PixiJS. By default the renderer draws it. */
  canvas?: Engine<'canvas'>;
  /** `rapier()`. Without it, bodies stand still. */
  physics?: Engine<'physics'>;

  /** Your own components. Their systems are added at once. */
  components?: readonly Registration[];
  /** Components that are imported when a scene first names them. */
  lazyComponents?: Readonly<Record<string, LazyRegistration>>;
  /** Runs before the scene is loaded, to add systems and listeners. */
  setup?: (game: Game) => void | Promise<void>;
  /** Data, a path or a URL. */
  scene?: SceneData | string | URL;

  /** The folder that paths start at. By default it is the page's, or in Node the current one. */
  assets?: string | URL;
  /** Lets scenes and fields name files on other origins. */
  allowNetwork?: boolean;
  /** By default true: a game with a container plays as soon as it is made. */
  autoplay?: boolean;
  /** Of `game.random`, and of all that is random in the ready components. */
  seed?: number;
  /** By default 60. */
  stepsPerSecond?: number;
  /** Antialiasing; 1 is off. By default it is 4 on a GPU. */
  samples?: number;
  /** Tells this game's saves from every other's. By default it is the first scene's `gameId`. */
  gameId?: string;
  /** Makes a scene's warnings errors. */
  strict?: boolean;
  /** By default true. False leaves out the arcade components, which frees their names. */
  arcade?: boolean;
  /** By default true: F1 shows the inspector. */
  inspectorKey?: boolean;
  /** Gets the warnings and notes, which otherwise go to the console. */
  log?: Logger;
}
