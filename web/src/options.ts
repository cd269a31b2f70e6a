import type { CanvasEngine } from './canvas/engine.js';
import type { PhysicsEngine } from './physics/engine.js';
import type { RenderEngine } from './render/adapter.js';

/** Fetches a file that an engine needs besides its script, and counts it in the progress bar. */
export type Download = (url: URL) => Promise<Uint8Array<ArrayBuffer>>;

type Loader<Engine> = () => Promise<{ load(download: Download): Promise<Engine> }>;

/** Such as `{ three: () => import('seam-web/three') }`. Each is called only if the game needs it. */
export interface Engines {
  three?: Loader<RenderEngine>;
  babylon?: Loader<RenderEngine>;
  pixi?: Loader<CanvasEngine>;
  rapier?: Loader<PhysicsEngine>;
}

export interface Options {
  /** The game fills it, and gets the keys while it has the focus. Give it a size. */
  container: HTMLElement;
  engines: Engines;
  /** The URL of the folder that has site.json. By default, the page's own. */
  site?: string;
  /** Follow those of site.json, as on the command line of `seam run`. */
  arguments?: string[];
  /** Loads Rapier, or does not, whatever the site's scenes have. */
  physics?: boolean;
  /** What the game's own C declared with SEAM_IMPORT. */
  imports?: (memory: () => WebAssembly.Memory) => WebAssembly.Imports;
  onTitle?: (title: string) => void;
  /** Each line of standard output. By default it goes to the console. */
  onOutput?: (line: string) => void;
}
