// A steady frame, and the calls that a system makes in it, allocate nothing once V8 has optimized them.
// `npm test` gives --no-concurrent-recompilation, so that a busy machine does not change when that is.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getHeapSpaceStatistics } from 'node:v8';
import { defineEvent, defineRenderer, MeshPrimitive, Transform } from 'seam-web';
import { mock } from 'seam-web/mock';
import { start, Velocity } from './support.js';

const CALLS = 4000;
const MOST_ROUNDS = 300;

const young = () =>
  getHeapSpaceStatistics().find((each) => each.space_name === 'new_space').space_used_size;

function bytesOf(work) {
  const before = young();
  work();
  return young() - before;
}

/** The least of many rounds, since the optimizer works in its own time. A collection spoils a round. */
function bytesPerCall(call, calls = CALLS) {
  const repeat = new Function('call', `for (let turn = 0; turn < ${calls}; turn++) call(turn);`);
  let least = Infinity;
  for (let round = 0; round < MOST_ROUNDS && least >= 1; round++) {
    const [idle, busy] = [bytesOf(() => undefined), bytesOf(() => repeat(call))];
    least = idle >= 0 && busy >= idle ? Math.min(least, (busy - idle) / calls) : least;
  }
  return least;
}

test('steady calls make no garbage', async (context) => {
  const game = await start(context, { renderer: mock({ callLimit: 0 }) });
  const { renderer: r, canvas, input, physics } = game;
  const pose = game
    .spawn({ components: [Transform({ position: [0.5, 1.5, 2.5] })] })
    .get(Transform);
  const [mesh, camera, light] = [r.createMesh({}), r.createOrbitCamera(), r.createLight()];
  const node = canvas.addContainer(canvas.getRoot());
  const [point, list, pixel] = [{ x: 0.5, y: 0.25, z: 0.75 }, [0.5, 1.5, 2.5], { x: 0.5, y: 0.5 }];
  const [lit, hit, read] = [{ intensity: 0.5, diffuse: '#ff8800' }, {}, r.getMeshPose(mesh)];
  const ray = { origin: [0.5, 90.5, 0.5], direction: [0, 1, 0] };
  const cast = { ...ray, length: 9.5 };
  const at = { x: 0.5, y: 1.5, z: 2.5 };
  input.movePointer([10.5, 20.5]);
  game.step();
  const calls = {
    object: () => r.setMeshPosition(mesh, point),
    array: () => r.setMeshPosition(mesh, list),
    view: () => r.setMeshPosition(mesh, pose.position),
    hex: () => r.setMeshColor(mesh, '#ff880080'),
    descriptor: () => r.setLight(light, lit),
    outObject: () => r.getMeshWorldPosition(mesh, at),
    outArray: () => r.getMeshWorldPosition(mesh, list),
    outStruct: () => r.getMeshPose(mesh, read),
    handle: () => r.getMainCamera(),
    project: () => r.worldToScreen(camera, point, pixel),
    pickMiss: () => r.castRay(ray, null, hit),
    pickMissWithNoOut: () => r.castRay(ray),
    physicsMiss: () => physics.castRay(cast),
    canvas: () => canvas.setPosition(node, pixel),
    key: () => input.isDown('KeyW') || input.wasPressed('Space'),
    pointer: () => input.pointer.buttons.left.held,
    pad: () => input.pad(0).connected,
  };
  const measured = Object.entries(calls).map(([name, call]) => [name, bytesPerCall(call)]);
  assert.deepEqual(
    measured.filter(([, bytes]) => bytes >= 1),
    [],
  );
  let kept;
  assert.ok(bytesPerCall(() => (kept = r.getMeshWorldPosition(mesh))) > 16 && kept);
});

test('a steady frame reaches an adapter with no garbage', async (context) => {
  const unused = [
    'setGeometry',
    'moveVertices',
    'freeGeometry',
    'setMaterial',
    'freeMaterial',
    'setTarget',
    'freeTarget',
  ];
  let seen = 0;
  const adapter = {
    ...Object.fromEntries(unused.map((name) => [name, () => undefined])),
    capabilities: { shadows: true, blending: true, localLights: true },
    draw: ({ lights, shadow, opaque, blended }) =>
      (seen = lights.length * shadow.batches.length * opaque.length * blended.length),
  };
  const entities = {
    Eye: { components: { ArcCamera: {} } },
    Sun: { components: { DirectionalLight: {} } },
    Lamp: { components: { PointLight: {} } },
    Ball: { components: { MeshPrimitive: {}, Shadow: {}, Spin: {} } },
    Glass: { components: { MeshPrimitive: { material: { alpha: 0.5 } } } },
  };
  const game = await start(context, {
    renderer: defineRenderer('idle', () => adapter),
    scene: { entities },
  });
  assert.match(game.logged.pop(), /nothing in 2D is drawn/);
  const bytes = bytesPerCall(() => game.step(), 500);
  assert.ok(bytes < 1 && seen > 0, `${bytes} bytes, ${seen} seen`);
});

test('a steady frame makes no garbage', async (context) => {
  const game = await start(context, { renderer: mock({ callLimit: 0 }) });
  const Moved = defineEvent('moved', { count: 0 });
  const query = { write: [Transform], read: [Velocity] };
  const [payload, heard] = [{ count: 1 }, { count: 0 }];
  for (let index = 0; index < 20; index++) {
    game.spawn({
      name: `Ball${index}`,
      components: [Transform, MeshPrimitive, Velocity({ x: 0.5 })],
    });
  }
  game.on(Moved, ({ count }) => void (heard.count += count));
  game.system({
    name: 'Each',
    query,
    each(_, { position }, velocity, dt) {
      position.x += velocity.x * dt;
    },
  });
  game.system({
    name: 'Runs',
    query,
    eachRun({ count, rows }, { position }, _, dt) {
      const { array, stride } = position.y;
      for (let index = 0; index < count; index++) {
        array[rows[index] * stride] += dt;
      }
    },
  });
  game.system({
    name: 'Calls',
    update() {
      game.find('Ball3').emit(Moved, payload);
    },
  });
  const bytes = bytesPerCall(() => game.step(), 500);
  assert.ok(bytes < 1, `${bytes} bytes in a frame`);
  assert.equal(heard.count, game.time.step);
});
