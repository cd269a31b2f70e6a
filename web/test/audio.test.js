// Sound, as a browser allows it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser, waitFrames } from './browser.js';
import { addPoints, before, exportYard, playerFor } from './yard.js';

const visit = await useBrowser();
const play = playerFor(visit);
const yard = exportYard('audio');

/** Runs in the page. `ear` hears all that is played, and `sounds` counts it. */
function listen() {
  const { connect } = AudioNode.prototype;
  window.sounds = 0;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      window.sounds++;
      connect.call(this, (window.ear ??= new AnalyserNode(this.context, { fftSize: 32768 })));
    }
    return connect.call(this, target, ...rest);
  };
}

const waitForLoudness = (page, isLoud) =>
  page.waitForFunction((isLoud) => {
    const samples = new Float32Array(32768);
    window.ear?.getFloatTimeDomainData(samples);
    return Math.max(...samples) > 0.05 === isLoud;
  }, isLoud);

async function assertHeardAfterKey({ page, complaints }) {
  await page.keyboard.press('KeyZ');
  await addPoints(page, 1);
  await waitForLoudness(page, true);
  assert.deepEqual(complaints, []);
}

test('a sound is heard once a key has been pressed', async (context) => {
  await assertHeardAfterKey(await play(context, yard, before(listen)));
});

test('a sound is heard in a browser that does not tell whether the user has acted', async (context) => {
  const script = `(${listen})(); delete Navigator.prototype.userActivation;`;
  await assertHeardAfterKey(await play(context, yard, before(script)));
});

test('suspended sound resumes at the next gesture, without what was missed', async (context) => {
  const opened = await play(context, yard, before(listen));
  const { page } = opened;
  await assertHeardAfterKey(opened);
  await waitForLoudness(page, false);
  await page.evaluate(() => window.ear.context.suspend());
  await addPoints(page, 1);
  await waitFrames(page, 3);
  assert.equal(await page.evaluate(() => window.sounds), 1);
  await assertHeardAfterKey(opened);
});
