// Components of one's own and ready ones, and the views of them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import * as seam from 'seam-web';
import { assertNear, plain, start, Velocity } from './support.js';

const { defineComponent, field, Health, KeyboardMover, MeshPrimitive, Transform } = seam;

const Everything = defineComponent('Everything', {
  flag: true,
  count: field.int(3, { minimum: 0, maximum: 9 }),
  speed: 0.1,
  narrow: field.float(0.5),
  title: 'nameless',
  mood: field.choice(['calm', 'angry']),
  aim: field.vec2([1, 2]),
  home: field.vec3(),
  turn: field.rotation(),
  tint: field.rgb('#ff0000'),
  glow: field.rgba([0, 0, 1]),
  friend: field.entity(),
  file: field.asset(),
  stats: { strength: 7, inner: { label: 'deep' } },
  path: field.list(field.vec2(), [[1, 1]]),
  items: field.list({ name: 'coin', worth: 1 }),
  scores: field.map(0, { ann: 1 }),
  extra: field.json(),
});

const DEFAULTS = {
  flag: true,
  count: 3,
  speed: 0.1,
  narrow: 0.5,
  title: 'nameless',
  mood: 'calm',
  aim: { x: 1, y: 2 },
  home: { x: 0, y: 0, z: 0 },
  turn: { x: 0, y: 0, z: 0, w: 1 },
  tint: { r: 1, g: 0, b: 0 },
  glow: { r: 0, g: 0, b: 1, a: 1 },
  friend: null,
  file: null,
  stats: { strength: 7, inner: { label: 'deep' } },
  path: [{ x: 1, y: 1 }],
  items: [],
  scores: { ann: 1 },
  extra: null,
};

const CHANGED = {
  ...DEFAULTS,
  flag: false,
  count: 9,
  speed: 2 ** 40 + 0.5,
  title: 'Żółć 🦊 "quoted"',
  mood: 'angry',
  home: { x: 1, y: 2, z: 3 },
  stats: { strength: -1, inner: { label: '' } },
  path: [],
  items: [{ name: 'gem', worth: 5 }],
  scores: { 'b o b': 2, ann: -3 },
  extra: { any: [1, 'two', null] },
};

test('a component with no fields given has its defaults', async (context) => {
  const game = await start(context);
  assert.deepEqual(plain(game.spawn({ components: [Everything] }).get(Everything)), DEFAULTS);
});

test('each kind of field can be given, assigned and set', async (context) => {
  const game = await start(context);
  const given = game.spawn({ components: [Everything(CHANGED)] });
  const assigned = game.spawn().add(Everything);
  Object.assign(assigned.get(Everything), CHANGED);
  const set = game.spawn().add(Everything).set(Everything, CHANGED);
  for (const entity of [given, assigned, set]) {
    assert.deepEqual(plain(entity.get(Everything)), CHANGED);
  }
});

test('each kind of field outlasts a save and a load, in another game', async (context) => {
  const game = await start(context);
  const friend = game.spawn({ name: 'Friend' });
  game.spawn({ name: 'Hero', components: [Everything({ ...CHANGED, friend })] });
  const other = await start(context, { components: [Everything], scene: game.scenes.save() });
  const loaded = other.find('Hero').get(Everything);
  assert.equal(loaded.friend, other.find('Friend'));
  assert.deepEqual({ ...plain(loaded), friend: null }, CHANGED);
});

test('`add` starts from the defaults, and `set` keeps the other fields', async (context) => {
  const game = await start(context);
  const entity = game.spawn().add(Everything, { title: 'kept', count: 1 });
  entity.set(Everything, { count: 2, stats: { strength: 1 }, items: [{ worth: 2 }] });
  const { title, count, stats, items } = plain(entity.get(Everything));
  assert.deepEqual(
    [title, count, stats, items],
    ['kept', 2, { strength: 1, inner: { label: 'deep' } }, [{ name: 'coin', worth: 2 }]],
  );
  assert.equal(entity.add(Everything, { count: 4 }).get(Everything).title, 'nameless');
});

test('vectors take the spellings of a scene', async (context) => {
  const fields = { turn: [0, Math.PI / 2, 0], tint: '#f80', glow: '#00000080', home: { y: 2 } };
  const entities = { Loaded: { components: { Everything: fields } } };
  const game = await start(context, { components: [Everything], scene: { entities } });
  const spawned = game.spawn({ components: [Everything(fields)] });
  assert.deepEqual(plain(spawned.get(Everything)), plain(game.find('Loaded').get(Everything)));
  assertNear(spawned.get(Everything).turn.y, Math.SQRT1_2);
});

test('what does not fit is refused by name, and changes nothing', async (context) => {
  const game = await start(context);
  const entity = game.spawn().add(Everything);
  const view = entity.get(Everything);
  const refusals = [
    [{ sped: 1 }, /Everything: there is no field "sped"; there are flag, count/],
    [{ count: 1.5 }, /"count" cannot hold that number/],
    [{ speed: NaN }, /"speed" cannot hold that number/],
    [{ narrow: 1e300 }, /"narrow" cannot hold that number/],
    [{ title: 3 }, /"title" cannot hold that number/],
    [{ mood: 'glad' }, /one of calm, angry/],
    [{ home: [1, 2] }, /"home" cannot hold that list/],
    [{ home: { q: 1 } }, /"home" cannot hold that object/],
    [{ tint: 'red' }, /"tint" cannot hold that string/],
    [{ friend: 'Hero' }, /"friend" cannot hold that string/],
    [{ path: [[1, 1], 'far'] }, /"path" cannot hold that string/],
  ];
  for (const [fields, message] of refusals) {
    assert.throws(() => entity.set(Everything, { flag: false, ...fields }), message);
    assert.throws(() => game.spawn({ components: [Everything(fields)] }), message);
  }
  assert.throws(() => (view.home = [1, 'two', 3]), /"home"/);
  assert.throws(() => (view.sped = 1), /not extensible/);
  assert.throws(() => view.path.push({ x: 0, y: 0 }), /not extensible/);
  assert.throws(() => (view.path[0].x = 5), /read only/);
  assert.deepEqual(plain(view), DEFAULTS);
  assert.equal(game.entityCount, 1);
});

test('a definition that makes no sense is refused by name', async (context) => {
  const game = await start(context);
  const refuse = (name, shape, message) =>
    assert.throws(() => game.register(defineComponent(name, shape)), message);
  refuse('Path', { points: [] }, /"points" needs a default .* field\.list/);
  refuse('Target', { who: null }, /"who" needs a default .* field\.entity/);
  refuse('health', { hp: 1 }, /has a component "Health" already/);
  refuse('Wide', Object.fromEntries(Array.from({ length: 65 }, (_, n) => [`f${n}`, 0])), /64/);
});

test('`arcade: false` frees the names of the arcade components', async (context) => {
  const Own = defineComponent('Health', { current: 100, max: 100 });
  const entities = { Hero: { components: { Health: { current: 5 } } } };
  const game = await start(context, { arcade: false, components: [Own], scene: { entities } });
  assert.deepEqual({ ...game.find('Hero').get(Own) }, { current: 5, max: 100 });
  assert.throws(() => game.spawn().add(Health), /Health/);
  assert.throws(() => game.spawn().add(KeyboardMover), /arcade: false/);
});

test("a scene's value is held to the field's range", async (context) => {
  const entities = { Hero: { components: { Everything: { count: 10 } } } };
  await assert.rejects(start(context, { components: [Everything], scene: { entities } }), {
    code: 'format',
    message: /count.*9/,
  });
});

test('every ready component reads, and takes back what it read', async (context) => {
  const game = await start(context, { log: () => undefined });
  const ready = Object.values(seam).filter((each) => 'definition' in Object(each));
  assert.ok(ready.length >= 55);
  for (const component of ready) {
    const entity = game.spawn({ components: [component], active: false });
    const before = plain(entity.get(component));
    entity.set(component, entity.get(component));
    assert.deepEqual(plain(entity.get(component)), before, component.name);
  }
});

test('a ready component completes its defaults, and has optional fields', async (context) => {
  const game = await start(context);
  assert.equal(game.spawn({ components: [Health({ maxHp: 3 })] }).get(Health).hp, 3);
  const mesh = game.spawn({ components: [MeshPrimitive] }).get(MeshPrimitive);
  assert.equal(mesh.material, undefined);
  mesh.material = { alpha: 0.5 };
  assert.equal(mesh.material.alpha, 0.5);
  mesh.material = undefined;
  assert.equal(mesh.material, undefined);
});

test('a write outside any loop is seen as a change', async (context) => {
  const game = await start(context);
  const [first, second] = [0, 1].map(() => game.spawn({ components: [Everything] }));
  const changed = game.query({ changed: [Everything] });
  const writes = [
    (view) => (view.speed = 5),
    (view) => (view.home.y = 1),
    (view) => (view.stats.inner.label = 'new'),
    (view) => (view.flag = false),
  ];
  assert.deepEqual(changed.entities(), [first, second]);
  for (const write of writes) {
    assert.equal(first.get(Everything).speed, 0.1);
    write(second.get(Everything));
    assert.equal(changed.entities().length, 1);
  }
});

test('a view that is kept finds its own entity, also after the memory has grown', async (context) => {
  const game = await start(context);
  const kept = [];
  [1, 2, 3].forEach((x) => game.spawn({ components: [Transform({ position: [x, 0, 0] })] }));
  game.query({ write: [Transform] }).each((_, pose) => {
    kept.push(pose.position);
    assert.deepEqual(
      kept.map(({ x }) => x),
      [1, 2, 3].slice(0, kept.length),
    );
  });
  game.spawn({ components: [Everything({ title: 'x'.repeat(40e6) })] });
  kept[1].x = 20;
  assert.deepEqual(
    kept.map(({ x }) => x),
    [1, 20, 3],
  );
});

test('a stale view throws, even while its successor is in hand', async (context) => {
  const game = await start(context);
  const old = game.spawn({ name: 'Old', components: [Transform, Velocity({ x: 1 })] });
  const [velocity, { position }] = [old.get(Velocity), old.get(Transform)];
  old.destroy();
  const successor = game.spawn({ components: [Transform, Velocity({ x: 2 })] });
  assert.equal(successor.slot, old.slot);
  const assertStale = () => {
    assert.throws(() => velocity.x, { code: 'stale' });
    assert.throws(() => (velocity.x = 5), { code: 'stale' });
    assert.throws(() => position.x, { code: 'stale' });
  };
  assertStale();
  game.query({ write: [Transform, Velocity] }).each(assertStale);
  const own = successor.get(Velocity);
  assert.equal(own.x, 2);
  successor.remove(Velocity);
  assert.throws(() => own.x, { code: 'notFound', message: /has no Velocity/ });
  assert.throws(() => old.add(Velocity), { code: 'stale' });
  assert.equal(old.tryGet(Velocity), undefined);
});

test('a field that names a dead entity does not displace the living one', async (context) => {
  const game = await start(context);
  const friend = game.spawn({ components: [Velocity] });
  const view = game.spawn({ components: [Everything({ friend })] }).get(Everything);
  friend.destroy();
  const successor = game.spawn({ name: 'Successor', components: [Velocity] });
  assert.equal(view.friend.isAlive, false);
  assert.equal(game.find('Successor'), successor);
});

test('a view spreads, prints and compares as a plain object does', async (context) => {
  const game = await start(context);
  const view = game.spawn({ components: [Velocity({ x: 1 })] }).get(Velocity);
  assert.deepEqual({ ...view }, { x: 1, y: 0, z: 0 });
  assert.equal(inspect(view), '{ x: 1, y: 0, z: 0 }');
});

test('games share components, but not entities', async (context) => {
  const [one, two] = [await start(context), await start(context)];
  const stranger = one.spawn({ components: [Velocity({ x: 1 })] });
  assert.equal(two.spawn({ components: [Velocity] }).get(Velocity).x, 0);
  assert.throws(() => two.spawn({ parent: stranger }), /belongs to another game/);
});

test('what is no number is refused where it is written, in a loop too', async (context) => {
  const game = await start(context);
  const ball = game.spawn({ name: 'Ball', components: [Transform, Velocity] });
  const query = game.query({ write: [Transform, Velocity] });
  for (const wrong of [NaN, undefined, 'fast']) {
    const message = `entity "Ball": Transform.position.y takes a number, and was given ${wrong}`;
    assert.throws(() => (ball.get(Transform).position.y = wrong), { message });
    assert.throws(() => query.each((_, { position }) => (position.y = wrong)), { message });
    assert.throws(() => query.each((_, __, velocity) => (velocity.x = wrong)), /Velocity\.x/);
  }
  assert.deepEqual([ball.get(Transform).position.y, ball.get(Velocity).x], [0, 0]);
});
