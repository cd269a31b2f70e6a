// What ../drawing.test.js finds in its page. Each test imports only the engine that it needs.
import { createGame, defineRenderer } from 'seam-web';

const renderers = {
  three: async () => (await import('seam-web/three')).three(),
  babylon: async () => (await import('seam-web/babylon')).babylon(),
  async raster() {
    const { Raster } = await import('./raster.js');
    return defineRenderer('raster', () => new Raster());
  },
};

Object.assign(window, { createGame, renderers, loadTesting: () => import('seam-web/testing') });
