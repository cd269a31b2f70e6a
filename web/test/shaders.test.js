// The example shaders, and light from an environment, on all four renderers.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { ended, ENGINES, repository, scratch, seam, useBrowser } from './browser.js';
import { meanDifference } from './images.js';

const visit = await useBrowser();
const FRAMES = 3;

async function assertAlike(context, scene, { folder, path }) {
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
  const pairs = images.flatMap((a, index) => images.slice(index + 1).map((b) => [a, b]));
  const most = Math.max(...pairs.map(([a, b]) => meanDifference(a, b)));
  context.diagnostic(`the furthest two differ by ${most.toFixed(3)} of 255`);
  assert.ok(most < 3);
}

for (const name of ['water', 'dissolve', 'flash', 'wind', 'sprites']) {
  test(`${name} looks alike on every renderer`, (context) =>
    assertAlike(context, `examples/shaders/${name}.json`, scratch(`shader-${name}`)));
}

/** A blue sky with a small and very bright sun, over a floor of checkers. */
function panorama(width, height) {
  const pixelAt = (x, y) => {
    if (y < height / 2) {
      const isSun = Math.hypot(x - 0.1 * width, y - 0.25 * height) < 3;
      return isSun ? [255, 230, 200, 137] : [60 + y, 110 + y, 250, 128];
    }
    return ((x ^ y) & 16) === 0 ? [200, 150, 90, 127] : [140, 130, 130, 125];
  };
  const pixels = Array.from({ length: width * height }, (_, at) =>
    pixelAt(at % width, Math.floor(at / width)),
  );
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(pixels.flat())]);
}

test('a scene in a panorama looks alike on every renderer', (context) => {
  const place = scratch('panorama');
  const scene = JSON.parse(readFileSync(`${repository}examples/studio/scene.json`));
  scene.entities.Light.components = { Environment: { src: 'yard.hdr' }, ToneMapping: {} };
  writeFileSync(`${place.folder}/yard.hdr`, panorama(512, 256));
  writeFileSync(`${place.folder}/scene.json`, JSON.stringify(scene));
  return assertAlike(context, `${place.folder}/scene.json`, place);
});
