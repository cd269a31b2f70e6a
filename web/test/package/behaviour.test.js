// Tweens and rules, on a script's own components and events.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { defineEvent, Reactions, Transform, Tween } from 'seam-web';
import { assertNear, BADGE, serveFiles, start, Velocity } from './support.js';

test('a tween moves a field of a component that a script defines', async (t) => {
  const game = await start(t);
  const ball = game.spawn({
    components: [Velocity({ x: 2 }), Tween({ field: 'Velocity.x', to: 4, event: 'ball.fast' })],
  });
  const heard = [];
  game.on('tween.ended', (_, entity) => heard.push(entity));
  game.step(30);
  assertNear(ball.get(Velocity).x, 3);
  ball.get(Tween).to = 8;
  game.step(30);
  assert.equal(ball.get(Velocity).x, 8);
  assert.deepEqual(heard, [ball]);
});

test("rules hear and emit a script's events, and wait through a save", async (t) => {
  const game = await start(t);
  const Rang = defineEvent('bell.rang', { loudness: 0 });
  const Woke = defineEvent('cat.woke', { mood: '' });
  const moods = [];
  game.on(Woke, ({ mood }) => moods.push(mood));
  game.on(Rang, () => {});
  const rule = {
    on: 'bell.rang',
    if: [{ field: 'event.loudness', above: 5 }],
    do: [
      { add: 'Transform.position', by: [0, 1, 0] },
      { wait: 0.5 },
      { emit: 'cat.woke', payload: { mood: 'cross' } },
    ],
  };
  game.spawn({ name: 'Cat', components: [Transform, Reactions({ rules: [rule] })] });
  game.emit(Rang, { loudness: 3 });
  game.emit(Rang, { loudness: 9 });
  game.step(10);
  game.saves.save('nap');
  game.saves.load('nap');
  game.step(19);
  assert.deepEqual(moods, []);
  game.step(1);
  assert.deepEqual(moods, ['cross']);
  assert.equal(game.find('Cat').get(Transform).position.y, 1);
});

test('the next level waits for its files, and progress outlasts it', async (t) => {
  const progress = { components: { Lasting: {}, Velocity: {}, SaveLoad: { progressOnly: true } } };
  const { url, asked } = await serveFiles(t, {
    'one.json': JSON.stringify({ entities: { Progress: progress } }),
    'levels/two.json': '{"include": ["hud.json"], "entities": {"Goal": {}}}',
    'levels/hud.json': '{"entities": {"Badge": {"components": {"Sprite": {"src": "b.png"}}}}}',
    'levels/b.png': BADGE,
  });
  const game = await start(t, { assets: url, components: [Velocity], scene: 'one.json' });
  const kept = game.find('Progress');
  kept.get(Velocity).x = 7;
  game.emit('level.load', { level: 'levels/two.json', fade: 0 });
  for (let tries = 0; !game.tryFind('Goal') && tries < 2000; tries++) {
    game.step();
    await setTimeout(5);
  }
  assert.ok(asked.includes('/levels/b.png'));
  assert.equal(game.find('Progress'), kept);

  game.saves.save('a');
  kept.get(Velocity).x = 1;
  game.find('Goal').destroy();
  game.saves.load('a');
  assert.equal(game.find('Progress').get(Velocity).x, 7);
  assert.ok(game.tryFind('Goal') && game.tryFind('Badge'));
  assert.equal(JSON.parse(game.saves.export('a')).version, 3);
});
