// What the tests of the package share. They run in Node, with no DOM.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { createGame, defineComponent } from 'seam-web';
import { mock } from 'seam-web/mock';
import { serve } from '../../scripts/server.js';

export const BADGE = readFileSync(
  new URL('../../../tests/compatibility/1.0/badge.png', import.meta.url),
);
export const Velocity = defineComponent('Velocity', { x: 0, y: 0, z: 0 });

/** A game that ends with its test, which fails if it logs what the test has not taken from `game.logged`. */
export async function start(test, options = {}) {
  const logged = [];
  const log = ({ severity, message }) => logged.push(`${severity}: ${message}`);
  const game = await createGame({ renderer: mock(), log, ...options });
  test.after(() => {
    game.dispose();
    assert.deepEqual(logged, []);
  });
  return Object.assign(game, { logged });
}

export function assertNear(actual, expected, tolerance = 1e-5) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
}

/** Gives whole numbers below a bound, the same in every run. */
export function createRandom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** A view, as a plain object. */
export const plain = (view) => JSON.parse(JSON.stringify(view));

export function writeFolder(context, files) {
  const folder = mkdtempSync(`${tmpdir()}/seam #`);
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, contents);
  }
  return folder;
}

/** `asked` fills with the path of each request. */
export async function serveFiles(context, files) {
  const { server, url } = await serve(writeFolder(context, files), 0);
  const asked = [];
  server.on('request', (request) => asked.push(decodeURIComponent(request.url)));
  context.after(() => server.close().closeAllConnections());
  return { url, asked };
}
