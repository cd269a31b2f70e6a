// Loading Rapier: for which sites, how often, and after a failure.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exportEntities, useBrowser } from './browser.js';
import { startIn } from './yard.js';

const visit = await useBrowser();
const RAPIER_FILE = /scripts\/rapier[^/]*\.wasm/;

const siteWith = (name, components) =>
  exportEntities(name, { Thing: { MeshPrimitive: { position: [0, 9, 0] }, ...components } });
const falling = siteWith('falling', { Physics: {} });

/** The tests' page, and the list of its requests for Rapier's file. */
async function open(context) {
  const requests = [];
  const prepare = (page) =>
    page.on('request', (request) => RAPIER_FILE.test(request.url()) && requests.push(request));
  return { ...(await visit(context, 'tests/', { prepare })), requests };
}

/** Runs in the page. It is kept once the game's mesh has fallen by 1 more. */
function watchFall(name) {
  let top;
  return new Promise((resolve) =>
    window[name].mirror({
      component: 'MeshPrimitive',
      create() {},
      apply: (_node, { pose }) => pose.position[1] < (top ??= pose.position[1]) - 1 && resolve(),
      attach() {},
      detach() {},
    }),
  );
}

for (const [component, count] of Object.entries({ Physics: 1, Character: 1, Joint: 1, Spin: 0 })) {
  test(`a site with ${component} fetches Rapier's file ${count} times`, async (context) => {
    const { page, requests } = await open(context);
    await startIn(page, siteWith(`with-${component}`, { [component]: {} }));
    assert.equal(requests.length, count);
  });
}

test('a failed download of Rapier is shown, and the next start tries again', async (context) => {
  const { page } = await open(context);
  await page.route(RAPIER_FILE, (route) => route.fulfill({ status: 503 }), { times: 1 });
  await assert.rejects(startIn(page, falling), /\.wasm.* cannot be fetched: 503/);
  assert.match(await page.getByRole('alert').textContent(), /rapier.* cannot be fetched: 503/);
  await startIn(page, falling);
  await page.evaluate(watchFall, 'game');
});

test('games in one page share one Rapier, and one outlives the other', async (context) => {
  const { page, complaints, requests } = await open(context);
  await page.evaluate(async (site) => {
    const start = () => {
      const container = document.body.appendChild(document.createElement('div'));
      container.style.cssText = 'position: relative; height: 50px';
      return window.play({ site, container });
    };
    [window.first, window.second] = await Promise.all([start(), start()]);
  }, `../${falling}`);
  await page.evaluate(watchFall, 'first');
  await page.evaluate(() => window.first.dispose());
  await page.evaluate(watchFall, 'second');
  assert.deepEqual([requests.length, complaints], [1, []]);
});
