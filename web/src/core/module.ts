// The package's engine and its font.
import { shared, unpack } from './packed.js';

export const loadEngine = shared(async () =>
  WebAssembly.compile(await unpack(import('../generated/seam.wasm.js'))),
);

export const loadFont = shared(() => unpack(import('../generated/font.ttf.js')));
