// The example shaders on all four renderers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ended, ENGINES, scratch, seam, useBrowser } from './browser.js';
import { meanDifference } from './images.js';

const visit = await useBrowser();
const FRAMES = 3;

for (const name of ['water', 'dissolve', 'flash', 'wind', 'sprites']) {
  test(`${name} looks alike on every renderer`, async (context) => {
    const scene = `examples/shaders/${name}.json`;
    const { folder, path } = scratch(`shader-${name}`);
    const pictures = {};
    for (const renderer of ['soft', 'gl']) {
      const file = `${folder}/${renderer}.png`;
      const options = [`--renderer=${renderer}`, `--frames=${FRAMES}`, `--screenshot=${file}`];
      seam('run', scene, '--headless', '--strict', '--size=640x360', ...options);
      pictures[renderer] = readFileSync(file);
    }
    seam('export', scene, '-o', `${folder}/site`);
    for (const engine of ENGINES) {
      const address = `${path}site/?renderer=${engine}&frames=${FRAMES}`;
      const { page, complaints } = await visit(context, address);
      await ended(page);
      pictures[engine] = await page.screenshot({ path: `${folder}/${engine}.png` });
      assert.deepEqual(complaints, []);
    }
    const images = Object.values(pictures);
    const most = Math.max(...images.flatMap((a) => images.map((b) => meanDifference(a, b))));
    context.diagnostic(`the furthest two differ by ${most.toFixed(2)} of 255`);
    assert.ok(most < 3);
  });
}
