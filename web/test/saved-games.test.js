// Whose saves a site finds, and what they bring back.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { exportEntities, repository, useBrowser, waitFrames } from './browser.js';
import { ask, before, exportYard, playerFor, startIn } from './yard.js';

const visit = await useBrowser();
const play = playerFor(visit);

const SLOT = { slotName: 'autosave' };
const save = (page) => ask(page, 'saveload.save', SLOT, 'saveload.saved');
const load = (page) => ask(page, 'saveload.load', SLOT, 'saveload.loaded');
const chess = (name) => exportEntities(name, { King: {}, Saves: { SaveLoad: {} } });

async function restartIn(page, site) {
  await page.reload();
  await startIn(page, site);
}

test('a save from 1.0 is found, follows its site, and is no other game’s', async (context) => {
  const first = chess('chess');
  const { page, complaints } = await play(context, first);
  await page.evaluate(
    ([site, text]) =>
      localStorage.setItem(`seam:/${site}:.storage/seam/game/saveload/autosave.json`, text),
    [first, readFileSync(`${repository}tests/saves/1.0/chess-save.json`, 'utf8')],
  );
  for (const site of [first, chess('chess-moved')]) {
    await restartIn(page, site);
    assert.equal((await load(page)).entityCount, 2);
  }
  assert.deepEqual(complaints, []);

  await restartIn(page, exportEntities('racer', { Car: {}, Saves: { SaveLoad: {} } }));
  const { error } = await ask(page, 'saveload.load', SLOT, 'saveload.error');
  assert.match(error, /there is no slot/);
});

/** Runs in the page. `starts` has where each sound began, and whether it loops. */
function noteStarts() {
  const { start } = AudioBufferSourceNode.prototype;
  window.starts = [];
  AudioBufferSourceNode.prototype.start = function (when, offset) {
    window.starts.push({ offset, loop: this.loop, duration: this.buffer.duration });
    start.call(this, when, offset);
  };
}

test('after a load a loop goes on, and a sound that had finished is silent', async (context) => {
  const yard = exportYard('resumed', {
    Music: { Sound: { src: 'coin.wav', loop: true } },
    Intro: { Sound: { src: 'coin.wav' } },
  });
  const { page, complaints } = await play(context, yard, before(noteStarts));
  await page.keyboard.press('KeyZ');
  await waitFrames(page, 90);
  await save(page);
  await page.evaluate(() => (window.starts = []));
  await load(page);
  await waitFrames(page, 5);
  const [music, ...others] = await page.evaluate(() => window.starts);
  assert.ok(music.loop && music.offset > 0 && music.offset < music.duration);
  assert.deepEqual([others, complaints], [[], []]);
});
