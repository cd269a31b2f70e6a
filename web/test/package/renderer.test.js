import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame, SeamError, Transform } from 'seam-web';
import { mock } from 'seam-web/mock';

const ball = { components: { Transform: { position: [1, 2, 3] }, MeshPrimitive: {} } };

async function start(options) {
  const game = await createGame({ renderer: mock(), ...options });
  return { game, r: game.renderer };
}

const near = (actual, expected) =>
  assert.ok(
    actual.every((part, index) => Math.abs(part - expected[index]) < 1e-4),
    `${actual} is not ${expected}`,
  );

test('a vector is an array, an object or a view, and is read into any of them', async () => {
  const { game, r } = await start({ scene: { entities: { Ball: ball } } });
  const pose = game.find('Ball').get(Transform);
  const bar = r.createMesh({ primitive: 'box', width: 1, height: 0.15 });
  r.setMeshPosition(bar, [0, 2, 0]);
  assert.deepEqual(r.getMeshWorldPosition(bar), { x: 0, y: 2, z: 0 });
  r.setMeshPosition(bar, pose.position);
  const out = [0, 0, 0];
  assert.equal(r.getMeshWorldPosition(bar, out), out);
  assert.deepEqual(out, [1, 2, 3]);
  r.setMeshPosition(bar, { x: 1.5, y: -2.25, z: 7 });
  r.getMeshWorldPosition(bar, pose.position);
  assert.equal(pose.position.y, -2.25);
  r.setMeshPose(bar, pose);
  assert.deepEqual(r.getMeshWorldMatrix(bar).slice(12), [1.5, -2.25, 7, 1]);
  r.setMeshRotation(bar, [0, Math.PI / 2, 0]);
  near(Object.values(r.getMeshPose(bar).rotation), [0, Math.SQRT1_2, 0, Math.SQRT1_2]);
});

test('a descriptor starts from its defaults, and what is read can be given back', async () => {
  const { r } = await start();
  const spot = r.createLight({ kind: 'spot', diffuse: '#f00' });
  const light = r.getLight(spot);
  assert.deepEqual([light.position, light.exponent], [{ x: 0, y: 3, z: 0 }, 2]);
  r.setLight(spot, { ...light, intensity: 2 });
  assert.deepEqual(r.getLight(spot), { ...light, intensity: 2, diffuse: { r: 1, g: 0, b: 0 } });

  const texture = r.createTexture({ width: 1, height: 1, pixels: new Uint8Array(4) });
  const mesh = r.createMesh({}, { maps: { emissive: { texture, wrapU: 'mirror' } } });
  const material = r.getMeshMaterial(mesh);
  assert.equal(material.maps.emissive.texture, texture);
  assert.equal(material.maps.emissive.wrapU, 'mirror');
  assert.equal(material.maps.albedo.texture, null);
  r.setMeshMaterial(mesh, material);
  assert.deepEqual(r.getMeshMaterial(mesh), material);
});

test('a wrong argument is refused by its name, and changes nothing', async () => {
  const { r } = await start();
  const mesh = r.createMesh({});
  const geometry = r.createGeometry({ positions: new Float32Array(9) });
  const texture = r.createTexture({ width: 2, height: 2, pixels: new Uint8Array(16) });
  const wrong = [
    [() => r.createMesh({ widht: 1 }), /shape has no member "widht"; did you mean "width"/],
    [() => r.createMesh({ primitive: 'cube' }), /primitive must be one of box, sphere.*"cube"/],
    [() => r.createMesh({ width: '1' }), /ShapeDesc.width must be a finite number, not "1"/],
    [() => r.createMesh({ segments: 1.5 }), /segments must be a whole number/],
    [() => r.createMesh('box'), /shape must be an object/],
    [() => r.createMesh({}, { maps: { albedo: { uvset: 1 } } }), /did you mean "uvSet"/],
    [() => r.setMeshPosition(mesh, [1, NaN, 1]), /position\[1\] must be a finite number/],
    [() => r.setMeshPosition(mesh, { x: 1, y: 1 }), /position.z must be a finite number/],
    [() => r.setMeshPosition(mesh, [1, 1]), /position must be { x, y, z } or \[x, y, z\]/],
    [() => r.setMeshPosition(mesh, 1, 1, 1), /position must be { x, y, z }/],
    [() => r.setMeshColor(mesh, '#ggg'), /color must be .*"#rrggbb", not "#ggg"/],
    [() => r.setMeshColor(mesh, { r: 1, g: 1, b: 1, alpha: 0 }), /no member "alpha"/],
    [() => r.setMeshVisible(mesh, 0), /visible must be true or false/],
    [() => r.createGeometry({ positions: [0, 0] }), /has 2 numbers, and each item takes 3/],
    [() => r.createGeometry({ positions: [0, 0, 0], uvs: [] }), /uvs has 0 items, and must have 1/],
    [() => r.createGeometry({ positions: [0, 0, 0], indices: [0, 0, 0.5] }), /a whole number/],
    [() => r.moveGeometryVertices(geometry, { positions: [0, 0, 0] }), /has 3 vertices, and 1/],
    [() => r.createTexture({ width: 9, height: 9, pixels: new Uint8Array(4) }), /must have 324/],
    [() => r.updateTexture(texture, new Uint8Array(4)), /must have 16/],
    [() => r.setMeshPoses([mesh], []), /poses has 0 items, and must have 1/],
  ];
  for (const [call, message] of wrong) {
    assert.throws(call, { name: 'TypeError', message });
  }
  assert.deepEqual(r.getMeshWorldPosition(mesh), { x: 0, y: 0, z: 0 });
});

test('handles are one object each, and only good where they were made', async () => {
  const [{ game, r }, other] = await Promise.all([start(), start()]);
  const [parent, child, camera] = [r.createMesh(), r.createMesh(), r.createOrbitCamera()];
  assert.equal(r.getMeshParent(child), null);
  r.setMeshParent(child, parent);
  assert.equal(r.getMeshParent(child), parent);
  assert.equal(r.getMainCamera(), camera);
  assert.notDeepEqual(parent, child);
  assert.throws(() => r.setMeshVisible(camera, true), /must be a mesh handle, not a camera handle/);
  assert.throws(() => r.setMeshVisible({ ...child }, true), TypeError);
  other.r.createMesh();
  assert.throws(() => other.r.setMeshVisible(parent, true), /belongs to another game/);

  r.destroyMesh(child);
  assert.notEqual(r.createMesh(), child);
  assert.equal(r.meshExists(child), false);
  const out = [9, 9, 9];
  for (let time = 0; time < 3; time++) {
    assert.throws(() => r.getMeshWorldPosition(child, out), { name: 'SeamError', code: 'stale' });
  }
  assert.deepEqual(out, [9, 9, 9]);
  game.dispose();
  assert.throws(() => r.createMesh(), SeamError);
});

test('a tree of meshes agrees with a model of it', async () => {
  const { r } = await start();
  let seed = 7;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const nodes = [];
  const worldOf = (node) =>
    node.at.map((part, axis) => part + (node.parent ? worldOf(node.parent)[axis] : 0));
  for (let turn = 0; turn < 2000; turn++) {
    const index = below(nodes.length + 1);
    const node = nodes[index];
    if (!node || nodes.length < 8) {
      nodes.push({ mesh: r.createMesh(), at: [0, 0, 0] });
    } else if (below(8) === 0) {
      r.destroyMesh(nodes.splice(index, 1)[0].mesh);
      nodes.filter(({ parent }) => parent === node).forEach((child) => delete child.parent);
    } else {
      node.parent = nodes.slice(0, index)[below(index + 1)];
      node.at = [below(9), below(9) / 4, -below(9) - 1];
      r.setMeshParent(node.mesh, node.parent?.mesh);
      r.setMeshPosition(node.mesh, node.at);
      assert.equal(r.getMeshParent(node.mesh), node.parent?.mesh ?? null);
      assert.deepEqual(r.getMeshWorldPosition(node.mesh, []), worldOf(node));
    }
  }
});

test("picking finds an entity's mesh, misses with null, and takes a filter", async () => {
  const { game, r } = await start({ scene: { entities: { Ball: ball } } });
  const entity = game.find('Ball');
  assert.equal(r.getEntityMesh(entity), null);
  game.step();
  const mesh = r.getEntityMesh(entity);
  const behind = r.createMesh({ primitive: 'box' });
  r.setMeshPosition(behind, [1, 2, -5]);
  const ray = { origin: [1, 2, 10], direction: [0, 0, -1] };
  assert.equal(r.castRay(ray).mesh, mesh);
  assert.equal(r.castRay({ ...ray, direction: [0, 0, 1] }), null);
  const hit = r.castRay(ray, { accepts: (each) => each !== mesh });
  assert.deepEqual([hit.mesh, hit.distance], [behind, 14.5]);
  assert.throws(() => r.castRay(ray, { accepts: () => assert.fail('mine') }), /mine/);
  assert.equal(r.castRay(ray).mesh, mesh);
});

test("an entity's light and camera can be had", async () => {
  const entities = {
    Eye: { components: { ArcCamera: {} } },
    Lamp: { components: { PointLight: {} } },
  };
  const { game, r } = await start({ scene: { entities } });
  game.step();
  assert.equal(r.getEntityCamera(game.find('Eye')), r.getMainCamera());
  assert.equal(r.getLight(r.getEntityLight(game.find('Lamp'))).kind, 'point');
  assert.equal(r.getEntityLight(game.find('Eye')), null);
});

test('arrays are flat or made of items, also when they make the memory grow', async () => {
  const { game, r } = await start();
  const field = r.createThinField({ shape: { primitive: 'box' } });
  r.setThinFieldInstances(field, [{ position: [4, 0, 0] }, { position: [-4, 0, 0], scale: 2 }]);
  const bounds = r.getMeshWorldBounds(r.getThinFieldMesh(field));
  assert.ok(bounds.low.x <= -5 && bounds.high.x >= 4.5);
  const positions = new Float32Array(9 * 300_000).fill(1);
  positions[positions.length - 1] = 8;
  const geometry = r.createGeometry({ positions, normals: positions, indices: [0, 1, 2] });
  assert.equal(r.getGeometryBounds(geometry).high.z, 8);
  game.step();
  assert.equal(r.getStats().instances, 2);
});
