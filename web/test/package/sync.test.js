// Node registries and syncs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Transform } from 'seam-web';
import { assertNear, createRandom, start } from './support.js';

const Look = defineComponent('Look', { color: 'red' });
const Position = defineComponent('Position', { x: 0, y: 0 });

/** A scene graph of the simplest kind. */
function createTree() {
  const parents = new Map();
  return {
    parents,
    attach: (node, parent) => parents.set(node, parent),
    detach(node) {
      assert.ok(![...parents.values()].includes(node) && parents.delete(node));
    },
  };
}

test('a registry keeps the tree', async (context) => {
  const game = await start(context);
  const tree = createTree();
  const nodes = game.registry(tree);
  const [tank, turret] = ['tank', 'turret'].map((name) => game.spawn({ name }));
  const create = ({ name }) => name;
  assert.equal(nodes.ensure(tank, create), 'tank');
  nodes.ensure(turret, create, tank);
  assert.equal(nodes.ensure(turret, assert.fail), 'turret');
  assert.deepEqual(
    [tree.parents.get('turret'), nodes.parents.get(turret) === tank],
    ['tank', true],
  );
  assert.deepEqual([nodes.reparent(turret, null), nodes.reparent(tank, turret)], [true, true]);
  assert.equal(nodes.remove(turret), true);
  assert.deepEqual(
    [[...tree.parents], nodes.size, nodes.get(turret)],
    [[['tank', undefined]], 1, undefined],
  );
  const error = new Error('no node');
  assert.throws(() => nodes.ensure(turret, () => assert.fail(error)), error);
  nodes.clear();
  assert.equal(tree.parents.size, 0);
});

test('nodes follow the world through any changes', async (context) => {
  const game = await start(context);
  const random = createRandom(3);
  const tree = createTree();
  const sync = game.sync({
    name: 'Render',
    renderable: Look,
    transform: Position,
    registry: tree,
    create: ({ entity, renderable }) => ({ entity, color: renderable.color }),
    apply: (node, { transform }) => (node.x = transform.x),
  });
  let entities = [];
  const any = () => entities[random(entities.length)];
  const isBelow = (entity, other) =>
    entity !== null && (entity === other || isBelow(entity.parent, other));
  const changes = [
    () =>
      entities.push(game.spawn({ components: [Look, Position], parent: random(2) ? any() : null })),
    () => entities.push(game.spawn({ components: [Look, Position] })),
    (entity) => entity?.set(Position, { x: random(99) }),
    (entity) => entity?.set(Look, { color: `shade ${random(3)}` }),
    (entity) => entity?.remove(Look),
    (entity) => random(2) && entity?.destroy(),
    (entity, other = any()) => entity?.setParent(isBelow(other, entity) ? null : other),
  ];
  for (let round = 0; round < 300; round++) {
    for (let count = 0; count < 3; count++) {
      changes[random(changes.length)](any());
      entities = entities.filter(({ isAlive }) => isAlive);
    }
    game.step();
    const shown = entities.filter((entity) => entity.has(Look));
    assert.equal(tree.parents.size, shown.length);
    for (const entity of shown) {
      const node = sync.registry.get(entity);
      assert.deepEqual(
        [node.entity === entity, node.color, node.x],
        [true, entity.get(Look).color, entity.get(Position).x],
      );
      assert.equal(
        tree.parents.get(node),
        entity.parent ? sync.registry.get(entity.parent) : undefined,
      );
    }
  }
  sync.stop();
  assert.equal(tree.parents.size, 0);
});

for (const [transform, placeOf] of [
  [Transform, (pose) => pose.position],
  [Position, (pose) => pose],
]) {
  test(`a ${transform.name} is drawn between its steps, unless it is teleported`, async (context) => {
    const game = await start(context);
    const entity = game.spawn({ components: [Look, transform] });
    const drawn = { applies: 0 };
    let jumps = false;
    game.system({
      name: 'Move',
      query: { write: [transform] },
      each: (_, pose) => [(placeOf(pose).x += 10), jumps && entity.teleport()],
    });
    game.sync({
      name: 'Render',
      renderable: Look,
      transform,
      registry: createTree(),
      create: () => drawn,
      apply: (node, view) => Object.assign(node, { x: placeOf(view.transform).x, view }),
    });
    game.frame(0);
    game.frame(1.25 / 60);
    assertNear(drawn.x, 2.5);
    game.frame(0.5 / 60);
    assertNear(drawn.x, 7.5);
    jumps = true;
    game.frame(0.5 / 60);
    assert.equal(drawn.x, 20);
    assert.throws(() => placeOf(drawn.view.transform).x, { code: 'stale' });
  });
}

test("a pool's nodes are hidden and kept, and what is still is not applied", async (context) => {
  const game = await start(context);
  const calls = [];
  game.sync({
    name: 'Render',
    renderable: Look,
    redraws: [Position],
    registry: createTree(),
    create: () => calls.push('create') && {},
    apply: () => calls.push('apply'),
    setHidden: (_, hidden) => calls.push(hidden ? 'hide' : 'show'),
  });
  const entity = game.spawn({ components: [Look, Transform] });
  const callsOf = (change) => [change(), game.step(2), calls.splice(0)][2];
  assert.deepEqual(
    callsOf(() => undefined),
    ['create', 'apply'],
  );
  assert.deepEqual(
    callsOf(() => entity.add(Position)),
    ['apply'],
  );
  assert.deepEqual(
    callsOf(() => (entity.active = false)),
    ['hide'],
  );
  assert.ok(callsOf(() => (entity.active = true)).includes('show'));
});
