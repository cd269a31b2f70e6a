// Lets a test start any site or game in an empty page, and has peers for the benchmarks.
import * as seamWeb from 'seam-web';
import { start, startTogether, type GameOptions, type Options } from 'seam-web';
import { engines } from '../../../examples/web/engines.js';

const container = document.getElementById('game') ?? document.body;

const renderers = {
  three: async () => (await import('seam-web/three')).three(),
  babylon: async () => (await import('seam-web/babylon')).babylon(),
};

Object.assign(window, {
  seamWeb,
  createOn: async (engine: keyof typeof renderers, options: Partial<GameOptions>) =>
    seamWeb.createGame({ renderer: await renderers[engine](), container, ...options }),
  play: (options: Partial<Options>) => start({ container, engines, ...options }),
  playTogether: (all: Options[]) => startTogether(all.map((options) => ({ ...options, engines }))),
  createPixi: async () => (await import('seam-web/pixi')).pixi(),
  loadPixi: () => import('pixi.js'),
  loadThree: () => import('three'),
});
