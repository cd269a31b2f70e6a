// What a page can do with a game, and what the browser does to one.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import {
  ENGINES,
  exportEntities,
  repository,
  useBrowser,
  waitForPicture,
  waitFrames,
} from './browser.js';
import { decode, meanDifference, pixelAt } from './pictures.js';

const visit = await useBrowser();
const glowing = (color) => ({
  diffuseColor: '#000000',
  specularColor: '#000000',
  emissiveColor: color,
});
const RED = [255, 0, 0];

const yard = exportEntities(
  'yard',
  {
    Camera: { ArcCamera: { distance: 8, lookAt: [0, 1, 0] } },
    Sun: { DirectionalLight: {} },
    Rules: { Score: {}, SaveLoad: {} },
    Floor: { MeshPrimitive: { primitive: 'ground', width: 6, depth: 6 }, Shadow: {} },
    Player: {
      MeshPrimitive: { material: glowing('#ff0000') },
      Shadow: {},
      PlayerInput: {},
      Movement: {},
    },
    Beep: { Sound: { src: 'coin.wav', playOn: 'score.changed' } },
  },
  { 'coin.wav': readFileSync(`${repository}examples/sounds/coin.wav`) },
);

/** In the page, `game` is the game, and `next(event)` promises an event's payload. */
async function play(context, site, { engine = 'three', ...options } = {}) {
  const opened = await visit(context, 'tests/', options);
  await opened.page.evaluate(
    async ([site, engine]) => {
      window.game = await window.play({
        site: `../${site}`,
        arguments: [`--renderer=${engine}`],
        imports: (memory) => void (window.memory = memory),
      });
      window.next = (event) => new Promise((resolve) => window.game.on(event, resolve));
      document.getElementById('game').focus();
    },
    [site, engine],
  );
  await waitFrames(opened.page, 3);
  return opened;
}

const ask = (page, request, payload, answer) =>
  page.evaluate(
    ([request, payload, answer]) => {
      const answered = window.next(answer);
      window.game.emit(request, payload);
      return answered;
    },
    [request, payload, answer],
  );

const addPoints = (page, points) =>
  ask(page, 'score.add', { ownerEntity: 'Zoë', points }, 'score.changed');
const middleOf = async (page) => pixelAt(await page.screenshot(), 320, 180);

test('payloads cross the bus as plain objects, and a wrong one is refused by name', async (context) => {
  const { page } = await play(context, yard);
  assert.deepEqual(await addPoints(page, 3), {
    ownerEntity: 'Zoë',
    score: 3,
    delta: 3,
    allScores: { Zoë: 3 },
  });
  await assert.rejects(ask(page, 'score.add', { pionts: 1 }, 'score.changed'), /pionts/);
  await assert.rejects(addPoints(page, 'many'), /points/);
});

test('a save outlasts the page', async (context) => {
  const { page, complaints } = await play(context, yard);
  await addPoints(page, 5);
  await ask(page, 'saveload.save', { slotName: 'first' }, 'saveload.saved');
  await page.goto(new URL(`../${yard}`, page.url()).href);
  await page.evaluate(async () => {
    window.game = await window.seam;
    window.next = (event) => new Promise((resolve) => window.game.on(event, resolve));
  });
  await ask(page, 'saveload.load', { slotName: 'first' }, 'saveload.loaded');
  assert.equal((await addPoints(page, 1)).score, 6);
  assert.deepEqual(complaints, []);
});

test("entities are mirrored onto a page's own Three objects", async (context) => {
  const { page } = await play(context, yard);
  await page.evaluate(async () => {
    const { Object3D } = await window.loadThree();
    window.root = new Object3D();
    window.stopMirror = window.game.mirror({
      component: 'MeshPrimitive',
      create: ({ entity }) => Object.assign(new Object3D(), { name: entity }),
      apply: (node, { pose }) => node.position.fromArray(pose.position),
      attach: (node, parent) => (parent ?? window.root).add(node),
      detach: (node) => node.removeFromParent(),
    });
  });
  const heights = () =>
    page.evaluate(() =>
      Object.fromEntries(window.root.children.map((node) => [node.name, node.position.y])),
    );
  await waitFrames(page, 2);
  assert.deepEqual(await heights(), { Floor: 0, Player: 1 });
  await page.evaluate(() => window.stopMirror());
  assert.deepEqual(await heights(), {});
});

test('the conformance suite catches a service that leaves things behind', async (context) => {
  const { page } = await play(context, yard);
  const violations = await page.evaluate(() =>
    window.game.checkService({
      name: 'untidy',
      layers: [{ name: 'mess', order: 50 }],
      mount: ([element]) => element.append('text'),
      unmount() {},
    }),
  );
  assert.match(violations.join(), /left something/);
});

test('a drag by mouse or by finger turns the camera, through the screen layers', async (context) => {
  const { page } = await play(context, yard, { hasTouch: true });
  const first = await page.screenshot();
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(220, 100, { steps: 4 });
  await page.mouse.up();
  await waitForPicture(page, (picture) => meanDifference(first, picture) > 3);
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
  await waitForPicture(page, (picture) => meanDifference(second, picture) > 3);
});

test("a gamepad's stick moves the player", async (context) => {
  const { page } = await play(context, yard);
  assert.deepEqual(await middleOf(page), RED);
  await page.evaluate(
    () => (navigator.getGamepads = () => [{ connected: true, buttons: [], axes: [1, 0, 0, 0] }]),
  );
  await waitForPicture(page, (picture) => pixelAt(picture, 320, 180).join() !== RED.join());
});

test('a sound is heard once a key has been pressed', async (context) => {
  const listen = () => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target, ...rest) {
      if (target instanceof AudioDestinationNode) {
        connect.call(this, (window.ear ??= new AnalyserNode(this.context, { fftSize: 32768 })));
      }
      return connect.call(this, target, ...rest);
    };
  };
  const { page, complaints } = await play(context, yard, {
    prepare: (page) => page.addInitScript(listen),
  });
  await page.keyboard.press('KeyZ');
  await addPoints(page, 1);
  await page.waitForFunction(() => {
    const samples = new Float32Array(32768);
    window.ear?.getFloatTimeDomainData(samples);
    return Math.max(...samples) > 0.05;
  });
  assert.deepEqual(complaints, []);
});

test('the browser decodes WebP', async (context) => {
  const { page: studio } = await visit(context, 'tests/');
  const webp = await studio.evaluate(() => {
    const brush = document.createElement('canvas').getContext('2d');
    brush.fillStyle = '#00ff00';
    brush.fillRect(0, 0, 300, 150);
    return brush.canvas.toDataURL('image/webp', 1).split(',')[1];
  });
  const site = exportEntities(
    'webp',
    { Card: { Sprite: { src: 'a "green" #1.webp' } } },
    { 'a "green" #1.webp': Buffer.from(webp, 'base64') },
  );
  const { page, complaints } = await play(context, site);
  assert.deepEqual([await middleOf(page), complaints], [[0, 255, 0], []]);
});

test('a failure is shown on the page, as text', async (context) => {
  const site = exportEntities('broken', {});
  const alertOf = async (query) =>
    (await visit(context, site + query)).page.getByRole('alert').textContent();
  assert.match(await alertOf('?renderer=<b>vulkan</b>'), /<b>vulkan<\/b>/);
  rmSync(`${repository}build/web/${site}files/scene.json`);
  assert.match(await alertOf(''), /files\/scene\.json cannot be fetched: 404/);
});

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
    const before = await page.screenshot();
    await page.evaluate(() => window.memory().grow(100));
    await waitFrames(page, 2);
    assert.equal(meanDifference(before, await page.screenshot()), 0);
    await page.evaluate(() =>
      (window.switch = document
        .querySelector('canvas')
        .getContext('webgl2')
        .getExtension('WEBGL_lose_context')).loseContext(),
    );
    await waitFrames(page, 5);
    assert.notDeepEqual(await middleOf(page), RED);
    await page.evaluate(() => window.switch.restoreContext());
    await waitForPicture(page, (picture) => meanDifference(before, picture) === 0);
  });

  test(`${engine} follows the size of the page, in its pixels`, async (context) => {
    const { page } = await play(context, yard, { engine, deviceScaleFactor: 2 });
    await page.setViewportSize({ width: 200, height: 300 });
    await page.waitForFunction(() => document.querySelector('canvas').width === 400);
    const picture = await page.screenshot();
    assert.deepEqual([decode(picture).height, pixelAt(picture, 200, 300)], [600, RED]);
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
