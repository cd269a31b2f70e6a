// A render adapter in TypeScript, in a game and under the contract suite.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { createGame, defineRenderer } from 'seam-web';
import { babylon } from 'seam-web/babylon';
import { mock } from 'seam-web/mock';
import { checkRenderer, runRendererContract } from 'seam-web/testing';
import { three } from 'seam-web/three';
import { start } from './support.js';

const web = fileURLToPath(new URL('../../', import.meta.url));
const entryPoints = [`${web}test/adapter/raster.ts`];
const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
const { Raster } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const rasterWith = (changes) =>
  defineRenderer('raster', () => Object.assign(new Raster(), changes));
const count = (results, wanted) => results.filter(({ outcome }) => outcome === wanted).length;

test('an adapter passes each case that needs no more than it claims, as the mock does', async () => {
  const results = await runRendererContract(rasterWith());
  assert.ok(count(results, 'passed') >= 50, `${count(results, 'passed')} passed`);
  assert.equal(results.find(({ name }) => name.startsWith('shadow.')).outcome, 'skipped');
  assert.ok(count(await runRendererContract(mock(), { prefix: 'state.' }), 'passed') > 5);
});

test('each broken adapter fails the cases that are about its fault', async () => {
  const { draw } = Raster.prototype;
  const drawing = (change) => ({
    draw(frame) {
      draw.call(this, { ...frame, ...change(frame) });
    },
  });
  const faults = [
    ['light.', drawing(({ lights }) => ({ lights: lights.slice(0, 1) }))],
    [
      'shading.',
      drawing(({ opaque }) => ({ opaque: opaque.map((each) => ({ ...each, isMirrored: false })) })),
    ],
    ['geometry.', { moveVertices() {} }],
    ['shadow.', { capabilities: { pixels: true, shadows: true } }],
  ];
  for (const [prefix, changes] of faults) {
    await assert.rejects(runRendererContract(rasterWith(changes), { prefix }), {
      message: new RegExp(`^the renderer fails \\d+ of .*\\n  ${prefix}\\w+: .`),
    });
  }
});

test('what an adapter throws fails its case, even where C asks for no answer', async () => {
  const thrown = new RangeError('mine');
  for (const method of ['setGeometry', 'draw', 'freeTarget', 'dispose']) {
    const renderer = rasterWith({ [method]: () => assert.fail(thrown) });
    const [result] = await checkRenderer(renderer, { prefix: 'view.depth' });
    assert.deepEqual([result.outcome, result.detail, result.thrown], ['failed', 'mine', thrown]);
  }
});

test('a run that shows nothing does not pass', async () => {
  await assert.rejects(
    runRendererContract(mock(), { prefix: 'shadow.' }),
    /every case was skipped/,
  );
  await assert.rejects(checkRenderer(mock(), { prefix: 'nothing.' }), { code: 'notFound' });
});

test('a game draws with it, and gets what it throws', async (context) => {
  const adapter = new Raster();
  const material = { diffuseColor: '#000000', specularColor: '#000000', emissiveColor: '#ff0000' };
  const entities = {
    Eye: { components: { ArcCamera: { lookAt: [0, 0, 0] } } },
    Ball: { components: { Transform: {}, MeshPrimitive: { material } } },
  };
  const game = await start(context, {
    renderer: defineRenderer('raster', () => adapter),
    scene: { entities },
  });
  game.step();
  const { width, height } = game.renderer.getSize();
  const middle = 4 * ((height / 2) * width + width / 2);
  assert.deepEqual([...game.renderer.readPixels().slice(middle, middle + 4)], [255, 0, 0, 255]);
  assert.equal(game.renderer.getName(), 'raster');
  const thrown = new RangeError('mine');
  adapter.draw = () => assert.fail(thrown);
  assert.throws(
    () => game.step(),
    (caught) => caught === thrown,
  );
  assert.match(game.logged.splice(0).join(), /nothing in 2D is drawn.*could not be drawn: .*mine/);
  delete adapter.draw;
  game.step();
});

test('an adapter that is not whole is refused by what it lacks', async () => {
  const wrong = [
    [rasterWith({ draw: undefined }), /lacks draw$/],
    [rasterWith({ capabilities: { layers: true } }), /lacks composite$/],
    [rasterWith({ capabilities: { shadow: true } }), /claims "shadow", which is no capability/],
    [defineRenderer('late', async () => new Raster()), /is made at once/],
  ];
  for (const [renderer, message] of wrong) {
    await assert.rejects(createGame({ renderer }), { name: 'TypeError', message });
  }
});

test('an engine of the browser says that Node has no page', async () => {
  for (const [name, engine] of Object.entries({ three, babylon })) {
    const message = new RegExp(`^${name}\\(\\) draws in .* no page here.*mock\\(\\)`);
    await assert.rejects(createGame({ renderer: engine() }), { name: 'SeamError', message });
    await assert.rejects(checkRenderer(engine()), /check it in a browser/);
  }
});

test('the suite runs under Vitest', () => {
  const run = (program, ...words) =>
    execFileSync(`${web}node_modules/.bin/${program}`, words, { cwd: web, encoding: 'utf8' });
  const report = JSON.parse(run('vitest', 'run', '--dir=test/adapter', '--reporter=json'));
  assert.deepEqual([report.numPassedTests, report.numTotalTests], [2, 2]);
});
