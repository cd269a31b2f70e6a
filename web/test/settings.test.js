// A player's settings, from one visit to the next.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser, waitFrames } from './browser.js';
import { addPoints, before, exportYard, playerFor, startIn } from './yard.js';

const visit = await useBrowser();
const yard = exportYard('settings');

/** Runs in the page. `gains` has that of each ear of each sound. */
function noteGains() {
  const { connect } = AudioNode.prototype;
  window.gains = [];
  AudioNode.prototype.connect = function (...rest) {
    if (this instanceof GainNode) {
      window.gains.push(this.gain);
    }
    return connect.apply(this, rest);
  };
}

test('a volume and fullscreen outlast the page', async (context) => {
  const { page, complaints } = await playerFor(visit)(context, yard, before(noteGains));
  await page.evaluate(() => window.game.emit('sound.bus.set', { bus: 'effects', volume: 0.25 }));
  await page.keyboard.press('F11');
  await page.waitForFunction(() => document.fullscreenElement);
  await waitFrames(page, 20);

  await page.reload();
  await startIn(page, yard);
  await page.keyboard.press('KeyZ');
  await page.waitForFunction(() => document.fullscreenElement);
  await addPoints(page, 1);
  await page.waitForFunction(() => window.gains.some(({ value }) => value === 0.25));
  assert.deepEqual(complaints, []);
});
