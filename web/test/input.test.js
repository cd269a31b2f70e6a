// Keys, pointers and gamepads, also in browsers that lack or forbid a part of them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { repository, useBrowser, waitForFrame, waitFrames } from './browser.js';
import { meanDifference, pixelAt } from './images.js';
import { addPoints, before, exportYard, middleOf, playerFor, RED } from './yard.js';

const visit = await useBrowser();
const play = playerFor(visit);
const yard = exportYard('input');

test('a drag by mouse or by finger turns the camera, through the screen layers', async (context) => {
  const { page } = await play(context, yard, { hasTouch: true });
  const first = await page.screenshot();
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(220, 100, { steps: 4 });
  await page.mouse.up();
  await waitForFrame(page, (image) => meanDifference(first, image) > 3);
  await waitFrames(page, 60);
  const second = await page.screenshot();
  const session = await page.context().newCDPSession(page);
  for (const [type, x] of [
    ['touchStart', 100],
    ['touchMove', 160],
    ['touchMove', 220],
  ]) {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y: 100 }] });
  }
  await waitForFrame(page, (image) => meanDifference(second, image) > 3);
});

/** Runs in the page. */
async function startRecordedGame() {
  const { createGame, three } = window.seamWeb;
  const container = document.getElementById('game');
  window.game = await createGame({ container, renderer: three(), autoplay: false });
  window.game.input.startRecording();
}

test('several fingers reach the game, and its recording', async (context) => {
  const { page, complaints } = await visit(context, 'tests/', { hasTouch: true });
  const contents = "export { createGame } from 'seam-web'; export { three } from 'seam-web/three';";
  const stdin = { contents, resolveDir: `${repository}web` };
  const bundle = buildSync({ stdin, bundle: true, globalName: 'seamWeb', write: false });
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  await page.evaluate(startRecordedGame);
  const session = await page.context().newCDPSession(page);
  const point = (id, x) => ({ id, x, y: 100 });
  for (const [type, ...touchPoints] of [
    ['touchStart', point(5, 100)],
    ['touchStart', point(5, 100), point(6, 300)],
    ['touchMove', point(5, 100), point(6, 350)],
    ['touchEnd', point(5, 100)],
    ['touchStart', point(6, 350), point(7, 50)],
    ['touchCancel'],
  ]) {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await waitFrames(page, 1);
  }
  const recording = await page.evaluate(() => {
    window.game.step();
    return window.game.input.getRecording();
  });
  const lines = recording.match(/touch-\w+ [01]\b.*/g);
  assert.deepEqual(lines.slice(0, 5), [
    'touch-down 0 100 100',
    'touch-down 1 300 100',
    'touch-move 1 350 100',
    'touch-up 0 100 100',
    'touch-down 0 50 100',
  ]);
  assert.deepEqual(lines.slice(5).sort(), ['touch-cancel 0', 'touch-cancel 1']);
  assert.deepEqual(complaints, []);
});

test("a gamepad's stick moves the player", async (context) => {
  const { page } = await play(context, yard);
  assert.deepEqual(await middleOf(page), RED);
  await page.evaluate(
    () => (navigator.getGamepads = () => [{ connected: true, buttons: [], axes: [1, 0, 0, 0] }]),
  );
  await waitForFrame(page, (image) => pixelAt(image, 320, 180).join() !== RED.join());
});

const POLICY = 'gamepad=(), fullscreen=(), autoplay=()';

async function serveWithPolicy(route) {
  const response = await route.fetch();
  await route.fulfill({
    response,
    headers: { ...response.headers(), 'permissions-policy': POLICY },
  });
}

const BROWSERS = {
  'a Permissions-Policy forbids gamepads and fullscreen': {
    prepare: (page) => page.route('**/tests/', serveWithPolicy),
  },
  'the browser lacks all that is optional': before(() => {
    delete Element.prototype.requestPointerLock;
    delete Element.prototype.requestFullscreen;
    delete Element.prototype.setPointerCapture;
    delete Document.prototype.exitFullscreen;
    delete Navigator.prototype.getGamepads;
    delete Navigator.prototype.userActivation;
    delete window.AudioContext;
    delete window.BroadcastChannel;
    delete window.indexedDB;
  }),
  'all that is optional throws': before(() => {
    const refuse = function () {
      throw new DOMException('refused', 'SecurityError');
    };
    const { prototype } = Element;
    prototype.requestPointerLock =
      prototype.requestFullscreen =
      prototype.setPointerCapture =
        refuse;
    navigator.getGamepads = indexedDB.open = refuse;
    window.AudioContext = window.OfflineAudioContext = window.BroadcastChannel = refuse;
    Object.defineProperty(window, 'localStorage', { get: refuse });
  }),
};

const firstPerson = exportYard('first-person', { Camera: { FirstPersonCamera: {} } });

for (const [circumstance, options] of Object.entries(BROWSERS)) {
  test(`a game plays when ${circumstance}`, async (context) => {
    const { page, complaints } = await play(context, firstPerson, options);
    await page.mouse.click(100, 100);
    await page.keyboard.press('F11');
    await waitFrames(page, 3);
    assert.equal((await addPoints(page, 2)).score, 2);
    const first = await page.screenshot();
    await page.keyboard.down('KeyD');
    await waitForFrame(page, (image) => meanDifference(first, image) > 0.5);
    assert.equal(await page.getByRole('alert').count(), 0);
    assert.deepEqual(
      complaints.filter((line) => !/permissions policy/i.test(line)),
      [],
    );
  });
}

test('a cue says when the keys have left the game, until a click brings them back', async (context) => {
  const { page } = await play(context, yard);
  const cue = page.getByRole('status');
  assert.equal(await cue.count(), 0);
  await page.evaluate(() => document.body.append(document.createElement('button')));
  await page.keyboard.press('Tab');
  assert.match(await cue.textContent(), /Click the game/);
  const { x, y } = await cue.boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await cue.waitFor({ state: 'detached' });
  await page.keyboard.down('KeyD');
  await waitForFrame(page, (image) => pixelAt(image, 320, 180).join() !== RED.join());
});

test('a game that never had the keys shows its cue only once one is pressed', async (context) => {
  const { page } = await visit(context, 'tests/');
  await page.evaluate((site) => window.play({ site }).then(() => true), `../${yard}`);
  await waitFrames(page, 3);
  assert.equal(await page.getByRole('status').count(), 0);
  await page.keyboard.press('KeyW');
  assert.match(await page.getByRole('status').textContent(), /Click the game/);
});
