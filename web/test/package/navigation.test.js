// Routes are probed through the physics port, so Rapier must give the ways that Bullet does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NavAgent, Transform } from 'seam-web';
import { rapier } from 'seam-web/rapier';
import { assertNear, start } from './support.js';

const block = (position, [width, height, depth]) => ({
  components: {
    MeshPrimitive: { position, width, height, depth },
    Physics: { motionType: 'static' },
  },
});
const figure = (position) => ({ primitive: 'capsule', height: 2, position });

test('a NavAgent goes round a wall and up the stairs behind a terrace', async (context) => {
  const entities = {
    Ground: block([0, -0.5, 0], [40, 1, 40]),
    Wall: block([0, 1.5, 5], [8, 3, 1]),
    Terrace: block([0, 0.5, -2], [4, 1, 4]),
    Player: { tags: ['player'], components: { MeshPrimitive: figure([0, 2, -1]) } },
    Guard: { components: { MeshPrimitive: figure([0.5, 1, 9]), Physics: {}, NavAgent: {} } },
  };
  for (const step of [1, 2, 3, 4]) {
    entities[`Step${step}`] = block([0, step * 0.1, -6.25 + step * 0.5], [3, step * 0.2, 0.5]);
  }
  const game = await start(context, { physics: rapier(), scene: { entities } });
  game.step(900);
  const guard = game.find('Guard');
  assert.equal(guard.get(NavAgent).hasArrived, true);
  assertNear(guard.get(Transform).position.y, 2, 0.1);
});
