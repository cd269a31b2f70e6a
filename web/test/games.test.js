// The example games and pages, as a player meets them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  ended,
  ENGINES,
  followPlayer,
  scratch,
  seam,
  useBrowser,
  waitForFrame,
} from './browser.js';
import { pixelAt } from './images.js';

const visit = await useBrowser();
const { folder } = scratch('games');

for (const [game, player] of Object.entries({ coins: 'Robot', siege: 'Pilot', storm: 'Pilot' })) {
  for (const engine of ENGINES) {
    test(`${game} plays by keys on ${engine}, and loads only what it needs`, async (context) => {
      const scripts = [];
      const prepare = (page) =>
        page.on('request', (request) =>
          scripts.push(/scripts\/(three|babylon|rapier)-/.exec(request.url())?.[1] ?? []),
        );
      const { page, complaints } = await visit(context, `sites/${game}/?renderer=${engine}`, {
        prepare,
      });
      await page.evaluate(followPlayer, player);
      await page.waitForFunction(() => window.place);
      const start = await page.evaluate(() => window.place[0]);
      await page.keyboard.press('Enter');
      await page.keyboard.down('ArrowUp');
      await page.keyboard.down('KeyD');
      await page.waitForFunction((x) => window.place[0] > x + 2, start);
      await page.screenshot({ path: `${folder}/${game}-${engine}.png` });
      await page.keyboard.up('KeyD');
      await page.keyboard.press('KeyR');
      await page.waitForFunction((x) => Math.abs(window.place[0] - x) < 0.5, start);
      assert.deepEqual(complaints, []);
      assert.deepEqual(
        scripts.flat().sort(),
        game === 'coins' ? [engine, 'rapier'].sort() : [engine],
      );
    });
  }
}

function assertNear(actual, expected, where) {
  if (typeof expected === 'number') {
    assert.ok(Math.abs(actual - expected) <= 1e-3, `${where}: ${actual} is not ${expected}`);
  } else if (typeof expected === 'object' && expected !== null) {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), where);
    Object.keys(expected).forEach((key) =>
      assertNear(actual[key], expected[key], `${where}/${key}`),
    );
  } else if (!String(expected).endsWith('.wav')) {
    assert.equal(actual, expected, where);
  }
}

/**
 * Runs in the page. Frames come as fast as they are made, and not at the display's rate. Nobody
 * looks at them, so the software rasteriser is spared.
 */
function hurry() {
  for (const kind of ['Arrays', 'Elements', 'ArraysInstanced', 'ElementsInstanced']) {
    WebGL2RenderingContext.prototype[`draw${kind}`] = () => {};
  }
  const { port1, port2 } = new MessageChannel();
  const waiting = [];
  port1.onmessage = () => waiting.shift()(performance.now());
  window.requestAnimationFrame = (callback) => {
    waiting.push(callback);
    port2.postMessage(0);
  };
}

async function replay(context, game, engine, frames = 600) {
  const query = `renderer=${engine}&frames=${frames}&input=${game}/win.txt&dump=-`;
  const { page, lines } = await visit(context, `sites/${game}/?${query}`, {
    viewport: { width: 96, height: 54 },
    prepare: (page) => page.addInitScript(hurry),
  });
  await ended(page);
  return JSON.parse(lines.slice(lines.indexOf('{')).join('\n'));
}

test('a recording with rigid bodies gives one dump on both engines', async (context) => {
  assert.deepEqual(
    await replay(context, 'coins', 'three'),
    await replay(context, 'coins', 'babylon'),
  );
});

test('a character runs the course on Rapier as it does on Bullet', async (context) => {
  const placeIn = (dump) => dump.entities.Runner.components.Transform.position;
  const run = (frames) => [
    'run',
    'examples/course/scene.json',
    '--renderer=mock',
    '--headless',
    `--frames=${frames}`,
    '--input=examples/course/win.txt',
    '--dump=-',
  ];
  // On the stairs, in a jump from the lift, on the turntable, and at the wall beside the door.
  for (const frames of [70, 590, 1000, 1210]) {
    const native = placeIn(JSON.parse(seam(...run(frames))));
    const inPage = placeIn(await replay(context, 'course', 'three', frames));
    const apart = Math.hypot(...native.map((value, axis) => value - inPage[axis]));
    context.diagnostic(`${apart.toFixed(4)} apart after ${frames} frames`);
    assert.ok(apart < 0.05, `${inPage} is not ${native}`);
  }
});

test('a recording without rigid bodies gives the native dump on both engines', async (context) => {
  const native = seam(
    'run',
    'examples/siege/scene.json',
    '--renderer=mock',
    '--headless',
    '--frames=600',
    '--size=96x54',
    '--input=examples/siege/win.txt',
    '--dump=-',
  );
  const onThree = await replay(context, 'siege', 'three');
  assert.deepEqual(await replay(context, 'siege', 'babylon'), onThree);
  assertNear(onThree, JSON.parse(native), '');
});

test("a page's layers pass the suite, show the game, and restart it", async (context) => {
  const { page, complaints } = await visit(context, 'sites/overlay.html', {
    viewport: { width: 800, height: 450 },
  });
  await page.getByText('No kills yet').waitFor();
  await page.keyboard.press('Enter');
  const waitForShip = (isInMiddle) =>
    waitForFrame(
      page.locator('.radar'),
      (radar) => (pixelAt(radar, 80, 80).join() === '127,212,255') === isInMiddle,
    );
  await waitForShip(true);
  await page.keyboard.down('KeyD');
  await waitForShip(false);
  await page.keyboard.up('KeyD');
  await page.screenshot({ path: `${folder}/overlay.png` });
  await page.getByRole('button', { name: 'Restart' }).click();
  await waitForShip(true);
  assert.deepEqual(complaints, []);
});
