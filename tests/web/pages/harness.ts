// Lets a test start any site in an empty page, and has a peer for the benchmark.
import { start, startTogether, type Options } from 'seam-web';
import { engines } from '../../../examples/web/engines.js';

const container = document.getElementById('game') ?? document.body;

Object.assign(window, {
  play: (options: Partial<Options>) => start({ container, engines, ...options }),
  playTogether: (all: Options[]) => startTogether(all.map((options) => ({ ...options, engines }))),
  loadThree: () => import('three'),
});
