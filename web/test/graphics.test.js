// What the browser does to a game's WebGL contexts, and what a game leaves in them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ENGINES, useBrowser, waitForFrame, waitFrames } from './browser.js';
import { decode, meanDifference, pixelAt } from './images.js';
import { addPoints, ask, before, exportYard, middleOf, playerFor, RED } from './yard.js';

const visit = await useBrowser();
const play = playerFor(visit);
const yard = exportYard('graphics');

/** Runs in the page. Keeps the WebGL objects that have been made and not deleted. */
function trackObjects() {
  const { prototype } = WebGL2RenderingContext;
  window.objects = new Set();
  for (const kind of [
    'Buffer',
    'Texture',
    'Framebuffer',
    'Renderbuffer',
    'Program',
    'VertexArray',
  ]) {
    const [create, remove] = [prototype[`create${kind}`], prototype[`delete${kind}`]];
    prototype[`create${kind}`] = function () {
      const object = Object.assign(create.call(this), { context: this });
      window.objects.add(object);
      return object;
    };
    prototype[`delete${kind}`] = function (object) {
      window.objects.delete(object);
      remove.call(this, object);
    };
  }
}

for (const engine of ENGINES) {
  test(`${engine} draws the same after memory grows and after its context is lost`, async (context) => {
    const { page } = await play(context, yard, { engine });
    const first = await page.screenshot();
    await page.evaluate(() => window.memory().grow(100));
    await waitFrames(page, 2);
    assert.equal(meanDifference(first, await page.screenshot()), 0);
    await page.evaluate(() =>
      (window.switch = document
        .querySelector('canvas')
        .getContext('webgl2')
        .getExtension('WEBGL_lose_context')).loseContext(),
    );
    await waitFrames(page, 5);
    assert.notDeepEqual(await middleOf(page), RED);
    assert.match(await page.getByRole('status').textContent(), /^Paused: .* graphics/);
    await page.evaluate(() => window.switch.restoreContext());
    await waitForFrame(page, (image) => meanDifference(first, image) === 0);
  });

  test(`${engine} follows the size of the page, in its pixels`, async (context) => {
    const { page } = await play(context, yard, { engine, deviceScaleFactor: 2 });
    await page.setViewportSize({ width: 200, height: 300 });
    await page.waitForFunction(() => document.querySelector('canvas').width === 400);
    const image = await page.screenshot();
    assert.deepEqual([decode(image).height, pixelAt(image, 200, 300)], [600, RED]);
  });

  test(`${engine} gains no objects by loading a save, and leaves none when disposed of`, async (context) => {
    const { page, complaints } = await play(context, yard, {
      engine,
      prepare: (page) => page.addInitScript(trackObjects),
    });
    const countObjects = () =>
      page.evaluate(
        () => [...window.objects].filter(({ context }) => !context.isContextLost()).length,
      );
    await ask(page, 'saveload.save', { slotName: 'first' }, 'saveload.saved');
    const counts = [];
    for (let round = 0; round < 4; round++) {
      await ask(page, 'saveload.load', { slotName: 'first' }, 'saveload.loaded');
      await waitFrames(page, 3);
      counts.push(await countObjects());
    }
    assert.ok(counts[1] > 0 && counts[3] === counts[1], counts.join());
    await page.evaluate(() => window.game.dispose());
    assert.deepEqual(
      [await countObjects(), await page.innerHTML('#game'), complaints],
      [0, '', []],
    );
  });
}

/** Runs in the page. Keeps each WebGL context, since the 2D canvas has its own in no element. */
function keepContexts() {
  const { getContext } = HTMLCanvasElement.prototype;
  window.contexts = [];
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const made = getContext.call(this, kind, ...rest);
    if (kind === 'webgl2') {
      window.contexts.push(made);
    }
    return made;
  };
}

test("the game waits while the 2D canvas's context is lost, and then shows what changed", async (context) => {
  const site = exportYard('scoreboard', {
    Board: { Scoreboard: { players: [{ entityId: 'Zoë' }] } },
  });
  const { page: sound } = await play(context, site);
  await addPoints(sound, 7);
  await waitFrames(sound, 3);
  const expected = await sound.screenshot();

  const { page } = await play(context, site, before(keepContexts));
  assert.ok(meanDifference(expected, await page.screenshot()) > 0);
  await page.evaluate(() => {
    const hidden = window.contexts.findLast((gl) => !gl.canvas.isConnected && !gl.isContextLost());
    (window.switch = hidden.getExtension('WEBGL_lose_context')).loseContext();
    window.game.emit('score.add', { ownerEntity: 'Zoë', points: 7 });
    window.game.emit('saveload.save', { slotName: 'first' });
    window.game.on('saveload.saved', () => (window.hasStepped = true));
  });
  await waitFrames(page, 5);
  assert.match(await page.getByRole('status').textContent(), /^Paused/);
  assert.equal(await page.evaluate(() => window.hasStepped), undefined);
  await page.evaluate(() => window.switch.restoreContext());
  await page.waitForFunction(() => window.hasStepped);
  await waitForFrame(page, (image) => meanDifference(expected, image) === 0);
});
