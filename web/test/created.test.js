// A game from `createGame` in a page.
import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { test } from 'node:test';
import { ENGINES, repository, scratch, useBrowser, waitForFrame, waitFrames } from './browser.js';
import { meanDifference, pixelAt } from './images.js';

const visit = await useBrowser();
const { folder, path } = scratch('created');

const LIT = { material: { diffuseColor: '#000', specularColor: '#000', emissiveColor: '#f00' } };
const isRed = ([red, green]) => red > 200 && green < 50;

/** Runs in the page. The ball moves right by 2 in a second. */
async function createBallGame([engine, options, look]) {
  const { defineComponent, Transform } = window.seamWeb;
  const Velocity = (window.Velocity = defineComponent('Velocity', { x: 0, y: 0, z: 0 }));
  const entities = {
    Ball: { components: { Transform: {}, MeshPrimitive: look, Velocity: { x: 2 } } },
    Camera: { components: { ArcCamera: { distance: 6, beta: 1.4 } } },
  };
  const scene = { gameId: 'created', clearColor: '#000', entities };
  window.game = await window.createOn(engine, { components: [Velocity], scene, ...options });
  window.game.system({
    name: 'Move',
    query: { write: [Transform], read: [Velocity] },
    each: (_, pose, velocity, dt) => (pose.position.x += velocity.x * dt),
  });
}

async function openBallGame(context, engine, options, visiting) {
  const opened = await visit(context, 'tests/', visiting);
  await opened.page.evaluate(createBallGame, [engine, options, LIT]);
  return opened;
}

const step = (page, count) => page.evaluate((steps) => window.game.step(steps), count);
const ballX = (page) =>
  page.evaluate(() => window.game.find('Ball').get(window.seamWeb.Transform).position.x);

for (const engine of ENGINES) {
  test(`a system moves what ${engine} draws`, async (context) => {
    const { page, complaints } = await openBallGame(context, engine, { autoplay: false });
    await step(page, 1);
    await waitForFrame(page, (frame) => isRed(pixelAt(frame, 320, 180)));
    await step(page, 59);
    await waitForFrame(
      page,
      (frame) => isRed(pixelAt(frame, 460, 180)) && !isRed(pixelAt(frame, 320, 180)),
    );
    assert.ok(Math.abs((await ballX(page)) - 2) < 1e-5);
    assert.deepEqual(complaints, []);
  });
}

test('a container with no height of its own gets a game of 16 by 9', async (context) => {
  const { page } = await visit(context, 'tests/');
  await page.evaluate(() => (document.getElementById('game').style.cssText = 'width: 320px'));
  await page.evaluate(createBallGame, ['three', { autoplay: false }, LIT]);
  await step(page, 1);
  await waitForFrame(page, (frame) => isRed(pixelAt(frame, 160, 90)));
});

test('an exception is reported once with its own stack, and the game plays on', async (context) => {
  const { page, complaints } = await openBallGame(context, 'three');
  await page.evaluate(() => {
    function stumble() {
      throw new RangeError('tripped');
    }
    window.game.system({ name: 'Clumsy', priority: 1, update: stumble });
  });
  await page.getByText('error: tripped').waitFor();
  const before = await ballX(page);
  await waitFrames(page, 10);
  assert.ok((await ballX(page)) > before);
  assert.equal(complaints.length, 1);
  assert.match(complaints[0], /^RangeError: tripped\n\s+at .*stumble/);
});

test('a save with a component of its own outlasts the page', async (context) => {
  const profile = await visit.newProfile(context);
  const first = await openBallGame(context, 'three', { autoplay: false }, { profile });
  await first.page.evaluate(() => {
    window.game.find('Ball').get(window.Velocity).x = -6;
    window.game.step(30);
    window.game.saves.save('slot');
  });
  await first.page.reload();
  await first.page.evaluate(createBallGame, ['three', { autoplay: false }, LIT]);
  await first.page.evaluate(() => window.game.saves.load('slot'));
  await step(first.page, 30);
  assert.ok(Math.abs((await ballX(first.page)) + 6) < 1e-4);
  assert.deepEqual(first.complaints, []);
});

test('a picture that code names shows nothing until it is fetched', async (context) => {
  copyFileSync(`${repository}tests/compatibility/1.0/badge.png`, `${folder}/badge.png`);
  const { page, complaints } = await openBallGame(context, 'three', { assets: `/${path}` });
  await page.evaluate(() => window.game.find('Ball').destroy());
  await waitForFrame(page, (frame) => !isRed(pixelAt(frame, 320, 180)));
  const empty = await page.screenshot();
  const held = new Promise((resolve) => page.route('**/badge.png', resolve));
  await page.evaluate(() => {
    const { Sprite, Transform } = window.seamWeb;
    const badge = Sprite({ src: 'badge.png', size: [200, 200], layer: 'hud', pin: [0.5, 0.5] });
    window.game.spawn({ components: [Transform, badge] });
  });
  const request = await held;
  await waitFrames(page, 3);
  assert.equal(meanDifference(await page.screenshot(), empty), 0);
  await request.continue();
  await waitForFrame(page, (frame) => meanDifference(frame, empty) > 5);
  assert.deepEqual(complaints, []);
});
