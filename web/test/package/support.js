// What the tests of the package share. They run in Node, with no DOM.
import assert from 'node:assert/strict';
import { createGame, defineComponent } from 'seam-web';
import { mock } from 'seam-web/mock';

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
