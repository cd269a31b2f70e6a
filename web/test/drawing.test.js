// What a game of `createGame` shows in a page that has installed no PixiJS.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild';
import {
  ENGINES,
  installPackage,
  repository,
  scratch,
  useBrowser,
  waitForFrame,
  waitFrames,
} from './browser.js';
import { decode, meanDifference, pixelAt } from './images.js';

const visit = await useBrowser();
const { folder, path } = scratch('drawing');
installPackage(folder, ['three', '@babylonjs']);
cpSync(`${repository}web/test/adapter`, folder, { recursive: true });
writeFileSync(
  `${folder}/index.html`,
  '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 100vh"><script type="module" src="page.js"></script>',
);
const { metafile } = await build({
  entryPoints: [`${folder}/page.ts`],
  outdir: folder,
  bundle: true,
  splitting: true,
  format: 'esm',
  metafile: true,
});

const material = { diffuseColor: '#000000', specularColor: '#000000', emissiveColor: '#ff0000' };
const BALL = {
  Eye: { components: { ArcCamera: { distance: 8, lookAt: [0, 0, 0] } } },
  Ball: { components: { Transform: {}, MeshPrimitive: { material } } },
};
const WORDS = {
  Title: {
    components: {
      Transform: {},
      Text: { text: 'Level 1', size: 48, color: '#00ff00', layer: 'hud', pin: [0.5, 0.15] },
    },
  },
  Board: {
    components: {
      Score: {},
      Scoreboard: { position: 'bottom-right', players: [{ entityId: 'Zoë' }] },
    },
  },
};

async function open(context, engine, entities, options) {
  const opened = await visit(context, path, options);
  await opened.page.evaluate(
    async ([engine, entities]) => {
      const renderer = await window.renderers[engine]();
      const scene = { clearColor: '#000040', entities };
      window.game = await window.createGame({
        renderer,
        container: document.body,
        autoplay: false,
        scene,
      });
    },
    [engine, entities],
  );
  return opened;
}

async function look(page, name, change = () => undefined) {
  await page.evaluate(change);
  await page.evaluate(() => window.game.step(2));
  return page.screenshot({ path: `${folder}/${name}.png` });
}

function countGreen(image) {
  const { bytes } = decode(image);
  return bytes.filter((red, at) => at % 3 === 0 && red === 0 && bytes[at + 1] === 255).length;
}

test('the bundle has nothing of PixiJS', () => {
  assert.deepEqual(
    Object.keys(metafile.inputs).filter((file) => file.includes('/pixi.js/')),
    [],
  );
});

for (const engine of ENGINES) {
  test(`${engine} draws the 2D layers, and each change of them`, async (context) => {
    const { page, complaints } = await open(context, engine, { ...BALL, ...WORDS });
    const first = await look(page, engine);
    assert.deepEqual(
      [pixelAt(first, 320, 180), pixelAt(first, 5, 180)],
      [
        [255, 0, 0],
        [0, 0, 64],
      ],
    );
    assert.ok(countGreen(first) > 500, `${countGreen(first)} pixels of text`);
    const withStats = await look(page, `${engine}-stats`, () => window.game.showStats());
    const withBoth = await look(page, `${engine}-inspector`, () => window.game.showInspector());
    assert.ok(meanDifference(first, withStats) > 0.5 && meanDifference(withStats, withBoth) > 2);
    const again = await look(page, `${engine}-again`, () => {
      window.game.showStats(false);
      window.game.showInspector(false);
    });
    assert.equal(meanDifference(first, again), 0);

    await page.setViewportSize({ width: 400, height: 300 });
    assert.ok(countGreen(await look(page, `${engine}-resized`)) > 500);
    const bare = await look(page, `${engine}-bare`, () => window.game.find('Title').destroy());
    assert.deepEqual([countGreen(bare), pixelAt(bare, 200, 150), complaints], [0, [255, 0, 0], []]);
  });

  test(`${engine} draws 2D again when its context is back`, async (context) => {
    const { page } = await open(context, engine, { ...BALL, ...WORDS });
    const green = countGreen(await look(page, `${engine}-kept`));
    await page.evaluate(() => {
      const gl = [...document.querySelectorAll('canvas')]
        .map((each) => each.getContext('webgl2'))
        .find(Boolean);
      (window.switch = gl.getExtension('WEBGL_lose_context')).loseContext();
      const { canvas } = window.game;
      canvas.addRectangle(canvas.getRoot('hud'), { size: [10, 10], paint: { fill: '#00ff00' } });
      window.game.play();
    });
    await waitFrames(page, 3);
    await page.evaluate(() => window.switch.restoreContext());
    await waitForFrame(page, (image) => countGreen(image) === green + 100);
  });

  test(`${engine} says that it needs a container, and WebGL 2`, async (context) => {
    const { page } = await visit(context, path);
    const create = (hasContainer) =>
      page.evaluate(
        async ([engine, hasContainer]) => {
          HTMLCanvasElement.prototype.getContext = () => null;
          const container = hasContainer ? document.body : document.getElementById('none');
          await window.createGame({ renderer: await window.renderers[engine](), container });
        },
        [engine, hasContainer],
      );
    await assert.rejects(create(false), /`container`, and the one given is null/);
    await assert.rejects(create(true), /needs WebGL 2/);
    assert.match(await page.getByRole('alert').textContent(), /needs WebGL 2/);
  });
}

test("an adapter of one's own shows its picture", async (context) => {
  const { page } = await open(context, 'raster', BALL, { viewport: { width: 64, height: 36 } });
  const image = await look(page, 'raster');
  assert.deepEqual(
    [pixelAt(image, 32, 18), pixelAt(image, 1, 1)],
    [
      [255, 0, 0],
      [0, 0, 64],
    ],
  );
});

test('the exported suite checks an engine in a page', async (context) => {
  const { page } = await visit(context, path);
  const results = await page.evaluate(async () =>
    (await window.loadTesting()).checkRenderer(await window.renderers.three(), {
      prefix: 'label.',
    }),
  );
  assert.deepEqual(new Set(results.map(({ outcome }) => outcome)), new Set(['passed']));
});
