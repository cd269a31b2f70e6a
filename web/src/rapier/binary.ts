// Rapier's WebAssembly as a site has it: a file beside the scripts. The package has packed.ts in
// place of this.
import file from '@dimforge/rapier3d/rapier_wasm3d_bg.wasm?url';
import type { Download } from '../options.js';

export const fetchBinary = (download: Download): Promise<Uint8Array<ArrayBuffer>> =>
  download(new URL(file, import.meta.url));
