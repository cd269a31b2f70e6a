// Rapier's WebAssembly as the package has it. scripts/package.js puts this in place of binary.ts.
import { unpack } from '../core/packed.js';

export const fetchBinary = (): Promise<Uint8Array<ArrayBuffer>> =>
  unpack(import('../generated/rapier.wasm.js'));
