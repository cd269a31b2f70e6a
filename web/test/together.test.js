// Games that are started together stay one game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ENGINES, scratch, useBrowser, waitFrames } from './browser.js';
import { meanDifference } from './images.js';
import { exportYard } from './yard.js';

const visit = await useBrowser();
const { folder } = scratch('together');
const yard = exportYard('twins');

/** Runs in the page. `poses` has where each game last drew its player. */
async function startTwins([site, engines]) {
  const containers = engines.map(() => document.body.appendChild(document.createElement('div')));
  containers.forEach(({ style }) => (style.cssText = 'position: relative; height: 150px'));
  const games = await window.playTogether(
    engines.map((engine, index) => ({
      site,
      container: containers[index],
      arguments: [`--renderer=${engine}`],
    })),
  );
  window.poses = [];
  games.forEach((game, index) =>
    game.mirror({
      component: 'Movement',
      create() {},
      apply: (_node, { pose }) => (window.poses[index] = pose),
      attach() {},
      detach() {},
    }),
  );
}

test('two games have the same pose in every frame, and both let go of a key', async (context) => {
  const { page, complaints } = await visit(context, 'tests/');
  await page.evaluate(startTwins, [`../${yard}`, ENGINES]);
  const poseAfter = async (frames) => {
    await waitFrames(page, frames);
    const [first, second] = await page.evaluate(() => window.poses);
    assert.deepEqual(first, second);
    return first;
  };
  const start = await poseAfter(2);
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(180, 200, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.down('KeyW');
  await page.keyboard.down('KeyD');
  for (let look = 0; look < 5; look++) {
    assert.notDeepEqual(await poseAfter(3), start);
  }
  assert.equal(await page.getByRole('status').count(), 0);
  // As a switch of tabs does, with no keyup to follow.
  await page.evaluate(() => document.activeElement.blur());
  const [x, , z] = (await poseAfter(20)).position;
  const [laterX, , laterZ] = (await poseAfter(5)).position;
  assert.deepEqual([laterX, laterZ, complaints], [x, z, []]);
});

test('side by side, a drag turns both views, and the browser does not get F1', async (context) => {
  const { page, complaints } = await visit(context, 'sites/side-by-side.html', {
    viewport: { width: 1004, height: 400 },
  });
  await page.waitForFunction(() => document.querySelectorAll('[data-layer] canvas').length === 4);
  await page.keyboard.press('Enter');
  await waitFrames(page, 3);
  const halves = ENGINES.map((engine) => page.locator(`#${engine}`));
  const first = [await halves[0].screenshot(), await halves[1].screenshot()];
  assert.ok(meanDifference(...first) < 6);
  await page.mouse.move(700, 200);
  await page.mouse.down();
  await waitFrames(page, 2);
  await page.mouse.move(850, 200, { steps: 3 });
  await waitFrames(page, 2);
  await page.mouse.up();
  for (const [index, half] of halves.entries()) {
    assert.ok(meanDifference(first[index], await half.screenshot()) > 6, ENGINES[index]);
  }
  await page.evaluate(() => addEventListener('keydown', (event) => (window.key = event), true));
  await page.keyboard.press('F1');
  assert.equal(await page.evaluate(() => window.key.defaultPrevented), true);
  await waitFrames(page, 3);
  await page.screenshot({ path: `${folder}/side-by-side.png` });
  assert.deepEqual(complaints, []);
});

test('when one game cannot start, none is left', async (context) => {
  const { page } = await visit(context, 'tests/');
  await assert.rejects(page.evaluate(startTwins, [`../${yard}`, ['three', 'vulkan']]), /status 2/);
  assert.equal(await page.locator('[data-layer]').count(), 0);
});
