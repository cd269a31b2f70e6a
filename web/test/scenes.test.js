// Exported scenes, beside the native program's images of them.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { test } from 'node:test';
import {
  ended,
  ENGINES,
  exportEntities,
  scratch,
  seam,
  useBrowser,
  waitForFrame,
} from './browser.js';
import { meanDifference, pixelAt } from './images.js';

const visit = await useBrowser();
const FRAMES = 5;

const samplesFolder = process.env.SEAM_SAMPLES && `${process.env.SEAM_SAMPLES}/scenes`;
const samples = samplesFolder
  ? readdirSync(samplesFolder).filter((name) => name.endsWith('.json'))
  : [];
const scenes = [
  ...['coins', 'siege'].map((game) => [game, `examples/${game}/scene.json`]),
  ...samples.map((name) => [basename(name, '.json'), `${samplesFolder}/${name}`]),
];

for (const [name, scene] of scenes) {
  test(`${name} looks as it does in soft`, async (context) => {
    const { folder, path } = scratch(name);
    seam(
      'run',
      scene,
      '--headless',
      `--frames=${FRAMES}`,
      '--size=640x360',
      `--screenshot=${folder}/soft.png`,
    );
    seam('export', scene, '--assets', dirname(dirname(scene)), '-o', `${folder}/site`);
    for (const engine of ENGINES) {
      const { page, complaints } = await visit(
        context,
        `${path}site/?renderer=${engine}&frames=${FRAMES}`,
      );
      await ended(page);
      const difference = meanDifference(
        await page.screenshot({ path: `${folder}/${engine}.png` }),
        readFileSync(`${folder}/soft.png`),
      );
      context.diagnostic(`${engine} differs by ${difference.toFixed(2)} of 255`);
      assert.ok(difference < 6);
      assert.deepEqual(
        complaints.filter((line) => !line.includes('warning: ')),
        [],
      );
    }
  });
}

test('a site goes to its next level, with what that includes', async (context) => {
  const rule = {
    on: 'reactions.started',
    do: [{ emit: 'level.load', payload: { level: 'next.json', fade: 0.1 } }],
  };
  const site = exportEntities(
    'levels',
    { Start: { Reactions: { rules: [rule] } } },
    { 'next.json': '{"include": ["sky.json"]}', 'sky.json': '{"clearColor": "#00ff00"}' },
  );
  const { page, complaints } = await visit(context, site);
  await waitForFrame(page, (image) => pixelAt(image, 320, 180).join() === '0,255,0');
  assert.deepEqual(complaints, []);
});
