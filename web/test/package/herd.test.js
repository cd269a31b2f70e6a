// The example game, played by its keys.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { Round, Score, Transform } from 'seam-web';
import { repository, scratch } from '../browser.js';
import { start } from './support.js';

const outfile = `${scratch('herd').folder}/herd.mjs`;
const entryPoints = [`${repository}examples/typescript/herd.ts`];
const shared = {
  name: 'shared',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^seam-web$/ }, () => ({
      path: `${repository}web/dist/index.js`,
      external: true,
    })),
};
await build({ entryPoints, outfile, bundle: true, format: 'esm', plugins: [shared] });
const { herd } = await import(outfile);

const placeOf = (entity) => ({ ...entity.get(Transform).position });
const distance = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** Runs to behind the stray that is farthest from the pen. */
function shepherd(game, strays) {
  const [dog, pen] = ['Dog', 'Pen'].map((name) => placeOf(game.find(name)));
  const [last] = strays
    .entities()
    .map(placeOf)
    .sort((a, b) => distance(b, pen) - distance(a, pen));
  const share = 3 / distance(last, pen);
  const [x, z] = ['x', 'z'].map(
    (axis) => last[axis] + share * (last[axis] - pen[axis]) - dog[axis],
  );
  const keys = { KeyD: x > 0.2, KeyA: x < -0.2, KeyS: z > 0.2, KeyW: z < -0.2 };
  for (const [key, isWanted] of Object.entries(keys)) {
    game.input[isWanted ? 'press' : 'release'](key);
  }
}

test('a shepherd wins, also across a save and a load, and R starts again', async (context) => {
  const game = await start(context, { ...herd, strict: true });
  const Sheep = herd.components[1].component;
  const strays = game.query({ read: [Sheep], excludedTags: ['penned'] });
  const state = () => game.find('Rules').get(Round).state;
  for (let turn = 0; state() === 'playing' && strays.count > 0; turn++) {
    shepherd(game, strays);
    game.input[turn % 40 === 39 ? 'press' : 'release']('Space');
    game.step(3);
    if (turn === 80) {
      game.saves.save('halfway');
      game.saves.load('halfway');
    }
  }
  game.step(2);
  assert.equal(state(), 'won');
  assert.deepEqual(game.find('Rules').get(Score).scores, { Dog: 30 });
  game.input.press('KeyR');
  game.step(2);
  assert.deepEqual([state(), strays.count], ['playing', 30]);
});
