// The conformance suite of layer services, with no game.
import { Clock } from '../clock.js';
import { Core } from '../core/core.js';
import { logToConsole } from '../core/diagnostics.js';
import { loadEngine } from '../core/module.js';
import { createLooseElement } from '../layers/element.js';
import { Services, type LayerService } from '../layers/services.js';
import { wasiImports } from '../wasi.js';

const core = new Core(logToConsole);
const services = new Services(core.heap, createLooseElement);
await core.start(await loadEngine(), {
  wasi_snapshot_preview1: wasiImports(core.heap, new Clock(), console.log, console.warn),
  service: services.imports(() => undefined),
});

/** Mounts, sizes, draws and unmounts a service twice, and gives its violations of the contract. */
export const checkService = (service: LayerService): string[] => services.check(service);

/** As `checkService`, but it throws if there is any violation. */
export function runConformanceTests(service: LayerService): void {
  const violations = checkService(service);
  if (violations.length > 0) {
    throw new Error(`the service "${service.name}" breaks the contract: ${violations.join('; ')}`);
  }
}
