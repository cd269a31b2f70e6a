// The engines that have been loaded.
import { Unwind } from './heap.js';
import type { Engines } from './options.js';

export type EngineName = keyof Engines;
type EngineOf<Name extends EngineName> = Awaited<
  ReturnType<Awaited<ReturnType<NonNullable<Engines[Name]>>>['load']>
>;

/** C cannot wait for an engine. So its run is abandoned, and begun again once the engine is there. */
export class EngineNeeded extends Unwind {
  constructor(readonly engine: EngineName) {
    super(`${engine} is not loaded yet`);
  }
}

export class Shelf {
  private readonly loaded = new Map<EngineName, EngineOf<EngineName>>();

  constructor(private readonly loaders: Engines) {}

  async load(name: EngineName): Promise<void> {
    const loader = this.loaders[name];
    if (!loader) {
      throw new Error(`the game needs ${name}, which is not among this page's engines`);
    }
    this.loaded.set(name, await (await loader()).load());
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
