// The bus.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineEvent, field, Health } from 'seam-web';
import { start } from './support.js';

const Hit = defineEvent('enemy.hit', { damage: 1, weapon: 'fist', by: field.entity() });
const Moved = defineEvent('moved', { to: field.vec3(), path: field.list(0) });
const Ping = defineEvent('ping');

function record(subscribe) {
  const heard = [];
  subscribe((...parts) => heard.push(parts));
  return heard;
}

test('a listener gets the whole payload, the entity and the name, and may keep them', async (context) => {
  const game = await start(context);
  const [hero, bat] = [game.spawn(), game.spawn()];
  const hits = record((listener) => game.on(Hit, listener));
  const moves = record((listener) => game.on(Moved, listener));
  const whole = { damage: 0.1, weapon: 'épée', by: hero };
  game.emit(Hit, whole, bat);
  game.emit(Hit, { damage: 2 });
  bat.emit(Moved, { to: [1, 2, 3], path: [4, 5] });
  assert.deepEqual(hits, [
    [whole, bat, 'enemy.hit'],
    [{ damage: 2, weapon: 'fist', by: null }, null, 'enemy.hit'],
  ]);
  assert.equal(hits[0][0], whole);
  assert.deepEqual(moves, [[{ to: { x: 1, y: 2, z: 3 }, path: [4, 5] }, bat, 'moved']]);
});

test('what a listener emits is copied, and waits its turn', async (context) => {
  const game = await start(context);
  const order = [];
  game.on(Ping, () => {
    const payload = { damage: 1, weapon: 'first', by: null };
    game.emit(Hit, payload);
    game.emit(Hit, Object.assign(payload, { weapon: 'second' }));
    game.emitNow(Hit, { weapon: 'now' });
    order.push('ping');
  });
  game.on(Hit, ({ weapon }) => order.push(weapon));
  game.emit(Ping);
  assert.deepEqual(order, ['now', 'ping', 'first', 'second']);
});

test('once, wildcard and per entity', async (context) => {
  const game = await start(context);
  const [hero, bat] = [game.spawn(), game.spawn()];
  const once = record((listener) => game.once(Hit, listener));
  const own = record((listener) => hero.on(Hit, listener));
  const all = [];
  const off = game.on('*', (_payload, _entity, name) => all.push(name));
  [bat, hero, hero].forEach((entity) => entity.emit(Hit));
  game.emit(Ping);
  off();
  off();
  game.emit(Ping);
  assert.deepEqual([once.length, own.length], [1, 2]);
  assert.deepEqual(all, ['enemy.hit', 'enemy.hit', 'enemy.hit', 'ping']);
  hero.destroy();
  assert.throws(() => hero.on(Hit, () => undefined), { code: 'stale' });
});

test('the subscriptions of entities that are gone make room for new ones', async (context) => {
  const game = await start(context);
  const lasting = record((listener) => game.on(Ping, listener));
  for (let index = 0; index < 500; index++) {
    const entity = game.spawn();
    const heard = record((listener) => entity.on(Ping, listener));
    entity.emit(Ping);
    entity.destroy();
    assert.equal(heard.length, 1);
  }
  assert.equal(lasting.length, 500);
});

test('emitChanged emits only what differs, for each entity', async (context) => {
  const game = await start(context);
  const bat = game.spawn();
  const hits = record((listener) => game.on(Hit, listener));
  const emitted = [[1], [1], [2], [2, bat], [2], [2, bat]].map(([damage, about]) =>
    game.emitChanged(Hit, { damage }, about),
  );
  assert.deepEqual(emitted, [true, false, true, true, false, false]);
  assert.equal(hits.length, 3);
});

test('ready events go both ways', async (context) => {
  const game = await start(context);
  const bat = game.spawn({ components: [Health({ maxHp: 3 })] });
  const heard = record((listener) => bat.on('health.damaged', listener));
  bat.emit('health.damage', { damage: 2 });
  assert.equal(bat.get(Health).hp, 1);
  assert.equal(heard[0][0].hp, 1);
});

test('a wrong name or payload is refused, with what was meant', async (context) => {
  const game = await start(context);
  assert.throws(() => game.on('score.chnaged', () => undefined), /score\.changed/);
  assert.throws(() => game.emit(Hit, { dmg: 1 }), /enemy\.hit: there is no field "dmg"/);
  assert.throws(() => game.emit(Ping, { any: 1 }), /has no payload/);
  assert.throws(() => game.emit(defineEvent('score.changed', { mine: 0 })), /score\.changed/);
  assert.throws(() => game.on(Ping), /must be a function/);
});
