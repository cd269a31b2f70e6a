// The script of index.html, which plays the site that it is in.
import type { SiteGame } from './site/game.js';
import { start } from './site/start.js';

declare global {
  interface Window {
    /** For the console, and for tests. */
    seam?: Promise<SiteGame>;
  }
}

const query = new URLSearchParams(location.search);
const options = ['renderer', 'frames', 'samples', 'seed', 'input', 'dump'].flatMap((name) => {
  const value = query.get(name);
  return value === null ? [] : [`--${name}=${value}`];
});
const container = document.getElementById('game') ?? document.body;

window.seam = start({
  container,
  arguments: query.has('frames') ? ['--samples=1', ...options] : options,
  engines: {
    three: () => import('./three/index.js'),
    babylon: () => import('./babylon/index.js'),
    pixi: () => import('./pixi/index.js'),
    rapier: () => import('./rapier/index.js'),
  },
  onTitle: (title) => (document.title = title),
});
// A failure is on the page already.
window.seam.then(
  () => {
    container.focus();
  },
  () => undefined,
);
