// Saved games and the inspector's Save, as a player meets them.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { repository, scratch, useBrowser, waitFrames } from './browser.js';
import { addPoints, ask, before, exportYard, playerFor, startIn } from './yard.js';

const visit = await useBrowser();
const play = playerFor(visit);
const yard = exportYard('saves');

const SLOT = { slotName: 'first' };
const save = (page) => ask(page, 'saveload.save', SLOT, 'saveload.saved');
const load = (page) => ask(page, 'saveload.load', SLOT, 'saveload.loaded');

test('a save outlasts the page, and a move of the site', async (context) => {
  const { page, complaints } = await play(context, yard);
  await addPoints(page, 5);
  await save(page);
  const moved = scratch('moved');
  cpSync(`${repository}build/web/${yard}`, moved.folder, { recursive: true });
  for (const site of [yard, moved.path]) {
    await page.reload();
    await startIn(page, site);
    await load(page);
    assert.equal((await addPoints(page, 1)).score, 6);
  }
  assert.deepEqual(complaints, []);
});

test('a save that the storage has no room for is told to the player and to the game', async (context) => {
  const { page } = await play(context, yard);
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await addPoints(page, 5);
  const { error } = await ask(page, 'saveload.save', SLOT, 'saveload.error');
  assert.match(error, /could not be saved.*storage is full/);
  await page.getByRole('alert').getByText('"first.json" could not be saved').waitFor();
  await addPoints(page, 100);
  await load(page);
  assert.equal((await addPoints(page, 1)).score, 6);
});

test('with storage forbidden the game plays, and a save fails with its cause', async (context) => {
  const forbid = () => {
    indexedDB.open = () => {
      throw new DOMException('access is denied', 'SecurityError');
    };
  };
  const { page, complaints } = await play(context, yard, before(forbid));
  assert.deepEqual(complaints, []);
  const { error } = await ask(page, 'saveload.save', SLOT, 'saveload.error');
  assert.match(error, /no storage \(access is denied\)/);
  assert.match(await page.getByRole('alert').textContent(), /no storage/);
  await waitFrames(page, 2);
  assert.equal((await addPoints(page, 1)).score, 1);
});

test("the inspector's Save offers the edited scene as a download", async (context) => {
  const { page, complaints } = await play(context, yard, { viewport: { width: 960, height: 540 } });
  const places = { player: [480, 270], height: [870, 62], save: [195, 20] };
  await page.keyboard.press('F1');
  for (const [x, y] of Object.values(places)) {
    await waitFrames(page, 3);
    await page.mouse.click(x, y);
  }
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  await page.screenshot({ path: `${scratch('offer').folder}/offer.png` });
  const { entities } = JSON.parse(readFileSync(await download.path(), 'utf8'));
  const { Transform, MeshPrimitive } = entities.Player.components;
  assert.ok((Transform ?? MeshPrimitive).position[1] > 1);
  assert.deepEqual([download.suggestedFilename(), complaints], ['scene.json', []]);
});
