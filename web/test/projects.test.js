// Using Seam for the web from outside its folder: the package, `seam export` and `seam new`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild';
import { ended, installPackage, repository, scratch, seam, useBrowser } from './browser.js';
import { meanDifference } from './images.js';

const visit = await useBrowser();
const run = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });

async function assertLooksLike(context, path, image) {
  const { page, complaints } = await visit(context, path);
  await ended(page);
  assert.deepEqual(complaints, []);
  assert.ok(meanDifference(await page.screenshot(), readFileSync(image)) < 1);
}

const readJson = (path) => JSON.parse(readFileSync(`${repository}web/${path}`, 'utf8'));
const manifest = readJson('package.json');

test('the package accepts only patches of the engines that it is tested with', () => {
  for (const [engine, range] of Object.entries(manifest.peerDependencies)) {
    assert.equal(range, `~${readJson(`node_modules/${engine}/package.json`).version}`, engine);
  }
});

const SHOT = ['--headless', '--frames=2', '--size=640x360', '--screenshot'];

/** Bundles a page that plays an example with the packed package, and gives the page's place. */
async function buildWithPackage(example, engines) {
  const { folder, path } = scratch(`package-${example}`);
  installPackage(folder, Object.values(engines).filter(Boolean));
  const loaders = Object.keys(engines).map((name) => `${name}: () => import('seam-web/${name}')`);
  writeFileSync(
    `${folder}/page.ts`,
    `import { start } from 'seam-web';
    const engines = { ${loaders.join()} };
    Object.assign(window, { seam: start({ container: document.body, engines, site: '../../sites/${example}', arguments: ['--frames=2', '--samples=1'] }) });`,
  );
  writeFileSync(
    `${folder}/index.html`,
    '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 100vh"><script type="module" src="page.js"></script>',
  );
  run(
    folder,
    `${repository}web/node_modules/.bin/tsc`,
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--target',
    'es2022',
    '--module',
    'preserve',
    'page.ts',
  );
  const entryPoints = [`${folder}/page.ts`];
  await build({ entryPoints, outdir: folder, bundle: true, format: 'esm' });
  return { folder, path };
}

test('the packed package plays a site with only the engines that a page installed', async (context) => {
  const { folder, path } = await buildWithPackage('siege', { three: 'three', pixi: 'pixi.js' });
  seam('run', 'examples/siege/scene.json', ...SHOT, `${folder}/soft.png`);
  await assertLooksLike(context, path, `${folder}/soft.png`);
});

test('the packed package carries Rapier, so a bundler needs no setting for it', async (context) => {
  const { path } = await buildWithPackage('coins', {
    three: 'three',
    pixi: 'pixi.js',
    rapier: undefined,
  });
  const { page, complaints } = await visit(context, path);
  await ended(page);
  assert.deepEqual(complaints, []);
});

test('a project from an installed `seam new` builds for the web', async (context) => {
  const { folder, path } = scratch('starter');
  run(repository, 'cmake', '--install', 'build', '--prefix', `${folder}/prefix`);
  run(folder, 'prefix/bin/seam', 'new', 'game');
  run(folder, 'prefix/bin/seam', 'export', 'game/scene.json', '-o', 'exported');
  for (const [place, ...options] of [['build'], ['build-web', '-DWEB=ON']]) {
    run(`${folder}/game`, 'cmake', '-B', place, '-GNinja', ...options);
    run(`${folder}/game`, 'cmake', '--build', place);
  }
  run(folder, 'game/build/game', ...SHOT, 'soft.png');
  await assertLooksLike(
    context,
    `${path}game/build-web/site/?renderer=babylon&frames=2`,
    `${folder}/soft.png`,
  );
});

test("export takes a model's own files along, and paths from the assets folder", async (context) => {
  const { folder, path } = scratch('model');
  const model = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: 'VEC3',
        min: [-1, -1, 0],
        max: [1, 1, 0],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: '../the%20corners.bin', byteLength: 36 }],
  };
  mkdirSync(`${folder}/public/models`, { recursive: true });
  writeFileSync(`${folder}/public/the corners.bin`, Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0));
  writeFileSync(`${folder}/public/models/sail.gltf`, JSON.stringify(model));
  writeFileSync(
    `${folder}/-scene.json`,
    JSON.stringify({ entities: { Sail: { components: { Mesh: { src: '/models/sail.gltf' } } } } }),
  );
  const scene = [`${folder}/-scene.json`, '--strict', '--assets', `${folder}/public`];
  seam('run', ...scene, ...SHOT, `${folder}/soft.png`);
  seam('export', ...scene, '-o', `${folder}/site`);
  seam('export', ...scene, '-o', `${folder}/site`);
  assert.ok(existsSync(`${folder}/site/files/public/the corners.bin`));
  await assertLooksLike(context, `${path}site/?frames=2`, `${folder}/soft.png`);
  assert.throws(() => seam('export', ...scene, '-o', `${folder}/public`), /not empty/);
});

test('export refuses a native plug-in by name, and writes nothing', () => {
  const { folder } = scratch('plug-in');
  writeFileSync(
    `${folder}/scene.json`,
    JSON.stringify({ entities: { Moon: { components: { Hover: {} } } } }),
  );
  assert.throws(
    () =>
      seam('export', `${folder}/scene.json`, '--plugins', 'build/plugins', '-o', `${folder}/site`),
    /"Hover" is a native plug-in/,
  );
  assert.ok(!existsSync(`${folder}/site`));
});
