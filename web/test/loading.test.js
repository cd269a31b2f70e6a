// Fetching a site: its progress, and what may fail to arrive.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { exportEntities, repository, useBrowser } from './browser.js';
import { addPoints, before, middleOf, playerFor } from './yard.js';

const visit = await useBrowser();
const play = playerFor(visit);

test('the browser decodes WebP', async (context) => {
  const { page: studio } = await visit(context, 'tests/');
  const webp = await studio.evaluate(() => {
    const brush = document.createElement('canvas').getContext('2d');
    brush.fillStyle = '#00ff00';
    brush.fillRect(0, 0, 300, 150);
    return brush.canvas.toDataURL('image/webp', 1).split(',')[1];
  });
  const site = exportEntities(
    'webp',
    { Card: { Sprite: { src: 'a "green" #1.webp' } } },
    { 'a "green" #1.webp': Buffer.from(webp, 'base64') },
  );
  const { page, complaints } = await play(
    context,
    site,
    before(() => delete window.OffscreenCanvas),
  );
  assert.deepEqual([await middleOf(page), complaints], [[0, 255, 0], []]);
});

test('a failure is shown on the page, as text', async (context) => {
  const site = exportEntities('broken', {});
  const alertOf = async (query) =>
    (await visit(context, site + query)).page.getByRole('alert').textContent();
  assert.match(await alertOf('?renderer=<b>vulkan</b>'), /<b>vulkan<\/b>/);
  rmSync(`${repository}build/web/${site}files/scene.json`);
  assert.match(await alertOf(''), /files\/scene\.json cannot be fetched: 404/);
});

const stored = (name) => readFileSync(`${repository}tests/compatibility/1.0/${name}`);
const ASSETS = ['chime.wav', 'badge.png', 'model.gltf'];
const furnished = exportEntities(
  'furnished',
  {
    Rules: { Score: {} },
    Chime: { Sound: { src: 'chime.wav', playOn: 'score.changed' } },
    Badge: { Sprite: { src: 'badge.png' } },
    Model: { Mesh: { src: 'model.gltf' } },
  },
  Object.fromEntries(ASSETS.map((name) => [name, stored(name)])),
);

/** Runs in the page. The body of each asset fails after its headers have come. */
function breakOff() {
  const { fetch } = window;
  const body = () => new ReadableStream({ pull: (stream) => stream.error(new TypeError('reset')) });
  window.fetch = (url) =>
    /\.(wav|png|gltf)$/.test(url) ? Promise.resolve(new Response(body())) : fetch(url);
}

const failAssets = (answer) => ({ prepare: (page) => page.route('**/*.{wav,png,gltf}', answer) });
const FAILURES = {
  'are refused': failAssets((route) => route.fulfill({ status: 503 })),
  'get no answer': failAssets((route) => route.abort()),
  'break off': before(breakOff),
};

for (const [fate, options] of Object.entries(FAILURES)) {
  test(`assets that ${fate} are warned of, and the game plays`, async (context) => {
    const { page, complaints } = await play(context, furnished, options);
    assert.equal((await addPoints(page, 2)).score, 2);
    for (const name of ASSETS) {
      const warning = new RegExp(`^warning: .*/files/${name} cannot be fetched`);
      assert.ok(
        complaints.some((line) => warning.test(line)),
        complaints.join('\n'),
      );
    }
    assert.equal(await page.getByRole('alert').count(), 0);
  });
}

test('the bar follows the bytes of the engines too', async (context) => {
  const shares = {};
  // An engine's share is guessed on a timer. Without one, the bar shows only what has arrived.
  const prepare = async (page) => {
    await page.addInitScript(() => (window.setInterval = () => 0));
    await page.route(/scripts\/(rapier|three|pixi)-/, async (route) => {
      const engine = /scripts\/(\w+)-/.exec(route.request().url())[1];
      shares[engine] = await page.evaluate(() => document.querySelector('progress').value);
      await route.continue();
    });
  };
  const { page } = await visit(context, 'sites/coins/', { prepare });
  await page.evaluate(() => window.seam.then(() => true));
  const sizes = await page.evaluate(() =>
    performance.getEntriesByType('resource').map((entry) => [entry.name, entry.decodedBodySize]),
  );
  const sum = (entries) => entries.reduce((total, [, size]) => total + size, 0);
  assert.deepEqual(Object.keys(shares), ['rapier', 'three', 'pixi']);
  for (const [engine, share] of Object.entries(shares)) {
    const place = sizes.findIndex(([url]) => url.includes(`scripts/${engine}-`));
    const arrived = sum(sizes.slice(0, place)) / sum(sizes);
    assert.ok(Math.abs(share - arrived) < 0.05, `before ${engine}: ${share} for ${arrived}`);
  }
  assert.equal(await page.getByRole('progressbar').count(), 0);
});

test('the bar moves on while an engine is on its way, and stops short of its end', async (context) => {
  const prepare = (page) => page.route(/scripts\/three-/, () => {});
  const { page } = await visit(context, 'sites/coins/', { prepare });
  await page.waitForFunction(() => document.querySelector('progress')?.value > 0.87);
  assert.ok((await page.evaluate(() => document.querySelector('progress').value)) < 0.95);
});

test('a folder is found with no last slash, and keeps its query', async (context) => {
  const { page, complaints } = await visit(context, 'sites/siege?frames=1');
  await page.evaluate(async () => (await window.seam).ended);
  assert.match(page.url(), /\/sites\/siege\/\?frames=1$/);
  assert.deepEqual(complaints, []);
});

test('a site from CMake tells GitHub Pages to serve every file', () => {
  assert.ok(existsSync(`${repository}build/web/sites/coins/.nojekyll`));
});
