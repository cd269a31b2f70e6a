// The Rapier adapter. It calls the package's raw bindings, because the classes over them copy a
// shape for each collider, and visit every body in each step.
import * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import type { Engine } from '../game/engines.js';
import type { Download } from '../options.js';
import type { PhysicsEngine } from '../physics/engine.js';
import { fetchBinary } from './binary.js';
import { RapierSimulation } from './simulation.js';

async function start(download: Download): Promise<void> {
  const bytes = await fetchBinary(download);
  const imports = { './rapier_wasm3d_bg.js': raw as object as WebAssembly.ModuleImports };
  const { instance } = await WebAssembly.instantiate(bytes, imports);
  raw.__wbg_set_wasm(instance.exports);
}

/** Starting Rapier again would take its memory from under the games that are running. */
let started: Promise<void> | undefined;

export async function load(download: Download): Promise<PhysicsEngine> {
  started ??= start(download).catch((thrown: unknown) => {
    started = undefined;
    throw thrown;
  });
  await started;
  return { createSimulation: () => new RapierSimulation(), dispose: () => undefined };
}

export const rapier = (): Engine<'physics'> => ({
  role: 'physics',
  loaders: { rapier: () => Promise.resolve({ load }) },
  adapter: ({ c }) => c.rapierAdapter(),
});
