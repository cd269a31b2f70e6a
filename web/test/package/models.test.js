// Compressed models in Node, with the decoders that the package carries.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Mesh } from 'seam-web';
import { assertNear, start, writeFolder } from './support.js';

const pyramid = (kind) =>
  readFileSync(new URL(`../../../tests/models/pyramid-${kind}.gltf`, import.meta.url), 'utf8');

for (const kind of ['draco', 'meshopt']) {
  test(`a model in ${kind} that is named in play has its shape`, async (context) => {
    const game = await start(context, {
      assets: writeFolder(context, { 'pyramid.gltf': pyramid(kind) }),
    });
    const entity = game.spawn({ components: [Mesh({ src: 'pyramid.gltf' })] });
    game.step(1);
    await game.assetsSettled();
    game.step(2);
    const { renderer } = game;
    const box = renderer.getMeshWorldBounds(renderer.getModelMesh(renderer.getEntityModel(entity)));
    assertNear(box.low.x, -1, 1e-3);
    assertNear(box.high.y, 3, 1e-3);
  });
}

test('a damaged one is named, and the game goes on', async (context) => {
  const assets = writeFolder(context, {
    'draco.gltf': pyramid('draco').replace('base64,RFJB', 'base64,AAAA'),
    'meshopt.gltf': pyramid('meshopt').replace('"byteLength":83', '"byteLength":70'),
  });
  const game = await start(context, { assets });
  game.spawn({ components: [Mesh({ src: 'draco.gltf' })] });
  game.spawn({ components: [Mesh({ src: 'meshopt.gltf' })] });
  game.step(1);
  await game.assetsSettled();
  game.step(2);
  const logged = game.logged.splice(0).join('\n');
  assert.match(logged, /the Draco mesh cannot be decoded: Not a Draco file/);
  assert.match(logged, /the meshopt data cannot be decoded: Malformed/);
});
