// No number crashes or hangs an engine. See tests/endurance/extremes.h.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ENGINES, useBrowser } from './browser.js';

const visit = await useBrowser();
const stride = process.env.SEAM_LONG ? 1 : 97;

/** Runs in the page. */
async function sweep(words) {
  const tried = [];
  const ending = await window
    .play({ site: 'extremes', arguments: words, onOutput: (line) => tried.push(line) })
    .catch((error) => error.stack);
  return { ending, last: tried.at(-1), count: tried.length };
}

for (const engine of ENGINES) {
  test(`${engine}, PixiJS and Rapier survive extreme numbers`, async (context) => {
    const { page } = await visit(context, 'tests/', { viewport: { width: 32, height: 18 } });
    const { ending, last, count } = await page.evaluate(sweep, [engine, String(stride)]);
    assert.match(ending, /the program ended with status 0/, `after ${last}: ${ending}`);
    assert.ok(count * stride > 5000, `only ${count} were tried`);
  });
}
