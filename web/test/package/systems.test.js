// Systems, queries, hierarchy, pools and timers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { createGame, defineComponent, defineEvent, defineSystem, field, Transform } from 'seam-web';
import { mock } from 'seam-web/mock';
import { assertNear, createRandom, start, Velocity } from './support.js';

const [A, B, C] = ['A', 'B', 'C'].map((name) => defineComponent(name, { value: 0 }));
const namesOf = (entities) => entities.map(({ name }) => name).sort();

test('a system moves what a scene has made', async (context) => {
  const game = await start(context, {
    components: [Velocity],
    scene: { entities: { Ball: { components: { Transform: {}, Velocity: { x: 2 } } } } },
  });
  game.system({
    name: 'Move',
    query: { write: [Transform], read: [Velocity] },
    each(entity, pose, velocity, dt) {
      pose.position.x += velocity.x * dt;
    },
  });
  game.step(60);
  assertNear(game.find('Ball').get(Transform).position.x, 2);
  assert.equal(game.time.step, 60);
});

test('queries and loops agree with a simple model, whatever a loop does meanwhile', async (context) => {
  const game = await start(context);
  const random = createRandom(7);
  const model = new Map();
  const has = (entity, part) => model.get(entity)?.has(part) ?? false;
  const filters = [
    [{}, () => true],
    [{ required: [B] }, (entity) => has(entity, B)],
    [{ excluded: [B] }, (entity) => !has(entity, B)],
    [{ anyOf: [B, C] }, (entity) => has(entity, B) || has(entity, C)],
    [{ tags: ['red'] }, (entity) => has(entity, 'red')],
    [{ excludedTags: ['red'] }, (entity) => !has(entity, 'red')],
  ].map(([filter, passes]) => ({
    query: game.query({ write: [A], ...filter }),
    matches: (entity) => has(entity, A) && passes(entity),
  }));
  let serial = 0;
  const spawn = () =>
    model.set(game.spawn({ components: [A({ value: ++serial })] }), new Map([[A, serial]]));
  const change = () => {
    const entity = [...model.keys()][random(model.size)];
    const [parts, part] = [model.get(entity), [A, B, C, 'red', 'end', 'new'][random(6)]];
    if (part === 'new') {
      spawn();
    } else if (part === 'end') {
      assert.ok(entity.destroy() && model.delete(entity));
    } else if (parts.delete(part)) {
      assert.ok(part === 'red' ? entity.removeTag(part) : entity.remove(part));
    } else {
      parts.set(part, ++serial);
      assert.ok(part === 'red' ? entity.addTag(part) : entity.add(part, { value: serial }));
    }
  };
  Array.from({ length: 1500 }, spawn);
  for (let round = 0; round < 60; round++) {
    const { query, matches } = filters[round % filters.length];
    const due = new Set([...model.keys()].filter(matches));
    const untouched = new Set(due);
    assert.equal(query.count, due.size);
    const inRuns = [];
    query.eachRun((run, { value }) => {
      for (const row of run.rows.subarray(0, run.count)) {
        inRuns.push(run.entity(row));
        assert.equal(value.array[row * value.stride], model.get(run.entity(row)).get(A));
      }
    });
    assert.deepEqual([inRuns.length, inRuns.every(matches)], [due.size, true]);
    query.each((entity, a) => {
      assert.ok(due.delete(entity) && matches(entity));
      assert.equal(a.value, model.get(entity).get(A));
      model.get(entity).set(A, (a.value = ++serial));
      if (random(8) === 0) {
        change();
        untouched.forEach((each) => matches(each) || untouched.delete(each));
      }
    });
    assert.deepEqual(
      [...due].filter((entity) => untouched.has(entity)),
      [],
    );
  }
});

test('a loop gets its writes, reads and optionals in that order, however many', async (context) => {
  const game = await start(context);
  game.spawn({
    components: [A({ value: 1 }), B({ value: 2 }), C({ value: 3 }), Velocity({ x: 4 })],
  });
  game.spawn({ components: [A({ value: 5 }), B({ value: 6 }), Velocity({ x: 8 })] });
  const seen = [];
  game.system({
    name: 'All',
    query: { optional: [C], read: [B, Velocity], write: [A] },
    each: (_, a, b, velocity, c, dt) => seen.push([a.value, b.value, velocity.x, c?.value, dt]),
  });
  game.step();
  const dt = Math.fround(1 / 60);
  assert.deepEqual(seen, [
    [1, 2, 4, 3, dt],
    [5, 6, 8, undefined, dt],
  ]);
});

test('loops nest over one query, and a write to a read term is still seen', async (context) => {
  const game = await start(context);
  [1, 2, 3].forEach((value) => game.spawn({ components: [A({ value })] }));
  const [all, changed] = [game.query({ read: [A] }), game.query({ changed: [A] })];
  const pairs = [];
  changed.entities();
  all.each((_, outer) => {
    all.each((_, inner) => pairs.push(10 * outer.value + inner.value));
  });
  assert.deepEqual(pairs, [11, 12, 13, 21, 22, 23, 31, 32, 33]);
  assert.equal(changed.entities().length, 0);
  all.each((_, a) => a.value === 2 && (a.value = 7));
  assert.equal(changed.entities().length, 1);
});

test('columns reach each number, and outlast what a run allocates', async (context) => {
  const Mixed = defineComponent('Mixed', {
    on: true,
    n: field.int(2),
    at: field.vec3([1, 2, 3]),
    text: '',
    wide: 0.5,
  });
  const game = await start(context);
  const entities = Array.from({ length: 3 }, () => game.spawn({ components: [Mixed] }));
  let kept;
  game.query({ write: [Mixed] }).eachRun(({ count, rows }, columns) => {
    assert.deepEqual(Object.keys(columns), ['on', 'n', 'at', 'wide']);
    const held = [columns.on, columns.n, columns.at.z, columns.wide].map(({ array, stride }) => ({
      array,
      stride,
    }));
    Array.from({ length: 50_000 }, () => game.spawn({ components: [Transform, Velocity] }));
    assert.throws(
      () => game.spawn({ components: [Mixed({ text: 'x'.repeat(80e6) })] }),
      /out of memory/,
    );
    for (const row of rows.subarray(0, count)) {
      held.forEach(({ array, stride }) => (array[row * stride] -= 1));
    }
    kept = columns;
  });
  for (const { on, n, at, wide } of entities.map((entity) => entity.get(Mixed))) {
    assert.deepEqual([on, n, at.y, at.z, wide], [false, 1, 2, 2, -0.5]);
  }
  assert.throws(() => kept.n.array, { code: 'stale' });
});

test('hooks come in pairs, and a system ends with its subscriptions', async (context) => {
  const game = await start(context);
  const Ping = defineEvent('ping');
  const calls = [];
  const first = game.spawn({ name: 'first', components: [A({ value: 1 })] });
  const system = game.system({
    name: 'Watch',
    query: { read: [A] },
    initialize: (own) => own.on(Ping, () => calls.push('ping')),
    update: (_, own) => calls.push(`update ${own.query.count}`),
    added: (entity) => calls.push(`added ${entity.name}`),
    removed: (entity) => calls.push(`removed ${entity.get(A).value}`),
    shutdown: () => calls.push('shutdown'),
  });
  game.spawn({ name: 'second', components: [A({ value: 2 })] });
  game.step();
  first.destroy();
  system.enabled = false;
  game.step();
  game.emit(Ping);
  system.remove();
  game.emit(Ping);
  assert.deepEqual(calls, [
    'added first',
    'added second',
    'update 2',
    'removed 1',
    'ping',
    'removed 2',
    'shutdown',
  ]);
  assert.equal(game.findSystem('Watch'), null);
});

test('a system that removes itself visits no more', async (context) => {
  const game = await start(context);
  Array.from({ length: 3000 }, () => game.spawn({ components: [A] }));
  let visits = 0;
  const system = game.system({
    name: 'Once',
    query: { read: [A] },
    each: () => ++visits && system.remove(),
  });
  game.step(2);
  assert.equal(visits, 1);
});

test('phases, priorities and the pause order the turns', async (context) => {
  const game = await start(context);
  const turns = [];
  const add = (name, options) =>
    game.system(defineSystem({ name, update: () => turns.push(name), ...options }));
  add('frame', { phase: 'frame', unpausable: true });
  add('low');
  add('high', { priority: 1 });
  add('before', { phase: 'beforeStep' });
  game.step();
  game.time.paused = true;
  game.step();
  assert.deepEqual(turns, ['before', 'high', 'low', 'frame', 'frame']);
  assert.throws(() => add('low'), { code: 'duplicate' });
  assert.throws(() => add('late', { phase: 'later' }), /beforeStep, step/);
  assert.throws(() => add('typo', { query: { without: [A] } }), /no "without"/);
});

test('a hierarchy keeps its order and its poses, and ends together', async (context) => {
  const game = await start(context);
  const at = (x) => [Transform({ position: [x, 0, 0] })];
  const tank = game.spawn({ name: 'Tank', components: at(10) });
  const turret = game.spawn({ name: 'Turret', parent: tank, components: at(1), tags: ['gun'] });
  const flag = game.spawn({ name: 'Flag', components: at(3) }).setParent(tank, 'world');
  assert.deepEqual(
    tank.children.map(({ name }) => name),
    ['Turret', 'Flag'],
  );
  assert.equal(turret.parent, tank);
  assert.deepEqual([turret.worldPose.position.x, flag.get(Transform).position.x], [11, -7]);
  assert.deepEqual(turret.addTag('żółty').tags.sort(), ['gun', 'żółty']);
  assert.throws(() => tank.setParent(turret), /Tank/);
  assert.throws(() => game.spawn({ name: 'Flag' }), { code: 'duplicate' });
  tank.destroy();
  assert.deepEqual([game.entityCount, game.tryFind('Flag'), turret.isAlive], [0, null, false]);
});

test('a pool resets, recycles, and outlasts a saved game and a new scene', async (context) => {
  const game = await start(context, { scene: { entities: {} } });
  const pool = game.pool({
    name: 'shot',
    size: 2,
    components: [A({ value: 1 }), B],
    reset: (entity, value) => (entity.get(B).value = value),
  });
  const first = pool.acquire(5);
  const view = first.get(A);
  view.value = 9;
  pool.acquire(6);
  const recycled = pool.acquire(7);
  assert.deepEqual([first.isAlive, recycled.get(A).value, recycled.get(B).value], [false, 1, 7]);
  assert.throws(() => view.value, { code: 'stale' });
  recycled.destroy();
  game.saves.save('slot');
  game.saves.load('slot');
  assert.equal(pool.liveCount, 1);
  assert.equal(pool.acquire(8).get(B).value, 8);
  game.scenes.restart();
  assert.equal(game.entityCount, 0);
  assert.equal(pool.acquire(9).get(B).value, 9);
  assert.deepEqual(namesOf(game.query({ read: [A], includeInactive: true }).entities()), [
    'shot-0',
    'shot-1',
  ]);
  pool.destroy();
  assert.throws(() => pool.acquire(1), { code: 'stale' });
});

test('timers count game time, and end with their entity', async (context) => {
  const game = await start(context);
  const Wave = defineEvent('wave');
  const owner = game.spawn();
  const fired = [];
  game.on(Wave, (_, entity) => fired.push(entity === owner && 'wave'));
  const once = game.after(1, () => fired.push('once'));
  game.every(0.4, Wave, { entity: owner });
  const cancelled = game.after(0.1, () => fired.push('never'));
  assert.deepEqual([cancelled.cancel(), cancelled.remaining], [true, null]);
  game.step(30);
  assertNear(once.remaining, 0.5);
  game.step(31);
  owner.destroy();
  game.step(60);
  assert.deepEqual(fired, ['wave', 'wave', 'once']);
});

test('the callbacks of timers that have ended make room for new ones', async (context) => {
  const game = await start(context);
  const fired = [];
  const last = game.after(100, () => fired.push('last'));
  for (let index = 0; index < 1000; index++) {
    game.after(0, () => fired.push(index));
    game.step();
  }
  game.time.scale = 1000;
  game.step(6);
  assert.deepEqual(fired, [...Array(1000).keys(), 'last']);
  assert.equal(last.remaining, null);
});

test("each callback's exception comes out as it was, and the world goes on", async (context) => {
  const Ping = defineEvent('ping');
  const causes = {
    each: (game, fail) => [
      game.system({ name: 'S', query: { write: [A] }, each: (entity) => fail(entity.destroy()) }),
      game.step(),
    ],
    eachRun: (game, fail) => [
      game.system({ name: 'S', query: { write: [A] }, eachRun: fail }),
      game.step(),
    ],
    update: (game, fail) => [game.system({ name: 'S', update: fail }), game.step()],
    initialize: (game, fail) => game.system({ name: 'S', initialize: fail }),
    added: (game, fail) => game.system({ name: 'S', query: { read: [A] }, added: fail }),
    query: (game, fail) => game.query({ read: [A] }).each(fail),
    listener: (game, fail) => [game.once(Ping, fail), game.emit(Ping)],
    timer: (game, fail) => [game.after(0, fail), game.step()],
    build: (game, fail) => game.pool({ name: 'p', size: 2, build: fail }),
    reset: (game, fail) => game.pool({ name: 'p', size: 2, reset: fail }).acquire(),
  };
  for (const [name, cause] of Object.entries(causes)) {
    const game = await start(context);
    const error = new Error(name);
    let failures = 0;
    Array.from({ length: 3 }, () => game.spawn({ components: [A] }));
    const failOnce = () => {
      if (failures++ === 0) {
        throw error;
      }
    };
    assert.throws(
      () => cause(game, failOnce),
      (thrown) => thrown === error,
      name,
    );
    const fresh = game.spawn({ components: [B] });
    game.system({ name: 'Count', query: { write: [B] }, each: (_, b) => b.value++ });
    game.step(3);
    assert.equal(fresh.get(B).value, 3, name);
  }
});

test("one listener's exception stops neither the others nor the system that emitted", async (context) => {
  const game = await start(context);
  const Ping = defineEvent('ping');
  const calls = [];
  game.on(Ping, () => assert.fail('first'));
  game.on(Ping, () => assert.fail('second'));
  game.on(Ping, () => calls.push('heard'));
  game.system({ name: 'Emit', update: () => [game.emit(Ping), calls.push('went on')] });
  assert.throws(() => game.step(5), /first/);
  assert.deepEqual([calls, game.time.step], [['heard', 'went on'], 1]);
  assert.match(game.logged.pop(), /second[^]*systems\.test\.js/);
});

test('a game refuses what would pull the world from under a callback, and all after its end', async () => {
  const game = await createGame({ renderer: mock() });
  const entity = game.spawn({ components: [A] });
  const view = entity.get(A);
  const off = game.on('*', () => undefined);
  game.query({ read: [A] }).each(() => assert.throws(() => game.dispose(), /own callbacks/));
  const system = game.system({ name: 'Nested', update: () => game.step() });
  assert.throws(() => game.step(), /inside another/);
  system.remove();
  game.dispose();
  game.dispose();
  off();
  for (const use of [
    () => game.step(),
    () => view.value,
    () => entity.isAlive,
    () => game.spawn(),
  ]) {
    assert.throws(use, /disposed of/);
  }
  await assert.rejects(createGame({}), /needs a renderer/);
});

test('loops work where a policy forbids compiling code', () => {
  const script = `
    import { createGame, Transform } from 'seam-web';
    import { mock } from 'seam-web/mock';
    const game = await createGame({ renderer: mock() });
    const balls = [1, 2, 3].map((y) => game.spawn({ components: [Transform({ position: [0, y, 0] })] }));
    balls.splice(1, 1)[0].destroy();
    game.system({ name: 'Move', query: { write: [Transform] }, each: (_, { position }) => (position.x += position.y) });
    game.step(2);
    process.stdout.write(balls.map((ball) => ball.get(Transform).position.x).join());`;
  const words = ['--disallow-code-generation-from-strings', '--input-type=module', '-e', script];
  const cwd = new URL('.', import.meta.url);
  assert.equal(execFileSync(process.execPath, words, { cwd, encoding: 'utf8' }), '2,6');
});

test("a column's array goes on to the fields that follow it", async (context) => {
  const game = await start(context);
  const ball = game.spawn({ components: [Transform, Velocity({ y: 2, z: 3 })] });
  game.query({ write: [Transform], read: [Velocity] }).eachRun((_, { scale }, velocity) => {
    scale.x.array.set(velocity.x.array.subarray(0, 3));
  });
  assert.deepEqual({ ...ball.get(Transform).scale }, { x: 0, y: 2, z: 3 });
});
