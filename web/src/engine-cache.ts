// The engines that have been loaded.
import { download } from './download.js';
import { Unwind } from './heap.js';
import type { Engines } from './options.js';
import type { Progress } from './progress.js';

export type EngineName = keyof Engines;
type EngineOf<Name extends EngineName> = Awaited<
  ReturnType<Awaited<ReturnType<NonNullable<Engines[Name]>>>['load']>
>;

/** For the progress bar: the part that each engine plays, and about how many bytes it has, minified. */
const DOWNLOADS: Record<EngineName, [part: string, size: number]> = {
  three: ['renderer', 700_000],
  babylon: ['renderer', 1_600_000],
  pixi: ['canvas', 500_000],
  rapier: ['physics', 150_000],
};

/** Rapier's script fetches its WebAssembly. */
const RAPIER_FILE = { part: 'physics.wasm', size: 3_100_000 };

/** C cannot wait for an engine. So its run is abandoned, and begun again once the engine is there. */
export class EngineNeeded extends Unwind {
  constructor(readonly engine: EngineName) {
    super(`${engine} is not loaded yet`);
  }
}

export class EngineCache {
  private readonly loaded = new Map<EngineName, EngineOf<EngineName>>();

  /** Which engines a game needs is known only as it starts, so until then each part is expected. */
  constructor(
    private readonly loaders: Engines,
    private readonly progress: Progress,
  ) {
    for (const name of ['babylon', 'three', 'pixi', 'rapier'] as const) {
      if (loaders[name]) {
        progress.expect(...DOWNLOADS[name]);
      }
    }
    progress.expect(RAPIER_FILE.part, loaders.rapier ? RAPIER_FILE.size : 0);
  }

  get names(): EngineName[] {
    return Object.keys(this.loaders) as EngineName[];
  }

  /** Says that the game will not need Rapier. */
  forgoRapier(): void {
    this.progress.expect(DOWNLOADS.rapier[0], 0);
    this.progress.expect(RAPIER_FILE.part, 0);
  }

  async load(name: EngineName): Promise<void> {
    const loader = this.loaders[name];
    if (!loader) {
      throw new Error(`the game needs ${name}, which is not among this page's engines`);
    }
    const module = await this.progress.follow<Awaited<ReturnType<typeof loader>>>(
      ...DOWNLOADS[name],
      loader(),
    );
    const engine = await module.load((url) => download(url, this.progress, RAPIER_FILE));
    this.loaded.set(name, engine);
  }

  /** Whether an engine has lost its WebGL context. */
  get isLost(): boolean {
    return this.hasLost('three') || this.hasLost('babylon') || this.hasLost('pixi');
  }

  private hasLost(name: 'three' | 'babylon' | 'pixi'): boolean {
    return this.has(name) && this.get(name).isLost;
  }

  has(name: EngineName): boolean {
    return this.loaded.has(name);
  }

  get<Name extends EngineName>(name: Name): EngineOf<Name> {
    const engine = this.loaded.get(name);
    if (!engine) {
      throw new EngineNeeded(name);
    }
    return engine as EngineOf<Name>;
  }

  dispose(): void {
    this.loaded.forEach((engine) => {
      engine.dispose();
    });
    this.loaded.clear();
  }
}
