import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'seam-web';
import { mock } from 'seam-web/mock';

const last = (renderer, method) => renderer.calls.findLast((call) => call.method === method);

test('the log has the calls of a script and of the ready components', async () => {
  const renderer = mock();
  const ball = { components: { Transform: { position: [1, 2, 3] }, MeshPrimitive: {} } };
  const game = await createGame({ renderer, scene: { entities: { Ball: ball } } });
  const bar = game.renderer.createMesh({ primitive: 'box', height: 0.15 });
  game.renderer.setMeshPosition(bar, [0, 2.1, 0]);
  assert.equal(last(renderer, 'createMesh').result, bar);
  game.step();
  assert.deepEqual(last(renderer, 'setMeshPosition'), {
    method: 'setMeshPosition',
    args: [bar, { x: 0, y: 2.1, z: 0 }],
  });
  const [mesh, pose] = last(renderer, 'setMeshPose').args;
  assert.equal(mesh, game.renderer.getEntityMesh(game.find('Ball')));
  assert.deepEqual(pose.position, { x: 1, y: 2, z: 3 });
  assert.ok(renderer.state.frames > 0 && renderer.state.geometries > 0);
  assert.equal(renderer.state.violations, 0);

  renderer.clear();
  game.renderer.destroyMesh(bar);
  game.dispose();
  assert.deepEqual(renderer.calls[0], { method: 'destroyMesh', args: [bar] });
});

/** Whether all that was given is in what was logged. */
function assertHolds(logged, given, place) {
  if (given?.constructor !== Object && !Array.isArray(given)) {
    assert.equal(logged, given, place);
  } else {
    Object.keys(given).forEach((key) => assertHolds(logged?.[key], given[key], `${place}.${key}`));
  }
}

test('each argument is logged under its own name', async () => {
  const renderer = mock();
  const r = (await createGame({ renderer })).renderer;
  const [v, rgb] = [(x) => ({ x, y: x + 1, z: x + 2 }), (r) => ({ r, g: 0.2, b: 0.3 })];
  const rgba = { ...rgb(0.1), a: 0.4 };
  const material = {
    diffuse: rgb(0.7),
    alpha: 0.5,
    shading: 'unlit',
    metallic: 0.25,
    roughness: 0.6,
    alphaCutoff: 0.1,
    blending: 'add',
    twoSided: true,
  };
  const [mesh, light, camera] = [r.createMesh(), r.createLight(), r.createOrbitCamera()];
  const geometry = r.createGeometry({ positions: new Float32Array(9) });
  const label = r.createLabel({});
  const calls = [
    [
      'createMesh',
      { primitive: 'tube', thickness: 0.1, subdivisions: 3, pivotAtBottom: true },
      material,
    ],
    ['createMesh', null, material],
    ['createMeshFromGeometry', geometry, material],
    ['setMeshMaterial', mesh, material],
    ['setMeshShape', mesh, { primitive: 'disc', radius: 3 }],
    ['setMeshParent', mesh, r.createMesh()],
    ['setMeshParent', mesh, null],
    ['setMeshOptions', mesh, { billboard: 'y', ignoresPicking: true }],
    ['setMeshVisible', mesh, false],
    ['setLight', light, { kind: 'spot', ground: rgb(0.9), position: v(1), exponent: 5 }],
    ['createShadowCaster', mesh, light],
    ['setCameraOrbit', camera, { target: v(2), farDistance: 99 }],
    ['lookAt', camera, v(1), v(5)],
    ['createLabel', { text: 'é1', plate: rgba, billboard: 'none' }],
    ['setLabelText', label, 'two'],
    ['createLineBox', { low: v(0), high: v(9) }, rgba],
    ['debugLine', v(1), v(2), rgba],
    ['createThinField', { size: 2, capacity: 7 }],
    ['burst', { position: v(3), endColor: rgba, rate: 9 }],
    ['createSkybox', { sun: rgb(0.5), haloExponent: 3 }],
    ['setFog', { mode: 'exp2', color: rgb(0.5), end: 4 }],
    ['setToneMapping', { curve: 'aces', contrast: 2 }],
    ['setGlow', { resolution: 0.5, includesEmissive: true }],
  ];
  for (const [method, ...args] of calls) {
    r[method](...(method === 'createThinField' ? [{ ...args[0], shape: {} }] : args));
    assertHolds(renderer.calls.at(-1), { method, args }, method);
  }
});

test('a log that is full stops growing, and says so when it is read', async () => {
  const renderer = mock({ callLimit: 50 });
  const game = await createGame({ renderer });
  game.step(100);
  assert.throws(() => renderer.calls, { code: 'limit', message: /more than the 50 calls/ });
  renderer.clear();
  const mesh = game.renderer.createMesh();
  assert.equal(renderer.calls.length, 1);
  for (let call = 0; call < 50; call++) {
    assert.equal(renderer.calls.length, call + 1);
    game.renderer.setMeshVisible(mesh, true);
  }
  assert.throws(() => renderer.calls, { code: 'limit' });
});
