// The canvas, the audio and the physics, and files for each port.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Character, Physics, Transform } from 'seam-web';
import { rapier } from 'seam-web/rapier';
import { assertNear, start } from './support.js';

const assets = new URL('../../../tests/compatibility/1.0/', import.meta.url);

test('the canvas draws, measures and picks', async (context) => {
  const entities = { Title: { components: { Transform: {}, Text: { text: 'Hi' } } } };
  const game = await start(context, { scene: { entities } });
  const { canvas } = game;
  const hud = canvas.getRoot('hud');
  const button = canvas.addRectangle(hud, { size: [100, 40], paint: { fill: '#08f8' } });
  canvas.setPosition(button, [20, 10]);
  canvas.setInteractive(button, true);
  assert.equal(canvas.pick([50, 30]), button);
  assert.equal(canvas.pick([5, 5]), null);
  assert.equal(canvas.getParent(button), hud);
  const words = canvas.addText(button, { text: 'Play' });
  assert.equal(canvas.getBounds(words).width, canvas.measureText({ text: 'Play', size: 16 }).x);
  game.step();
  assert.ok(canvas.exists(canvas.getEntityNode(game.find('Title'))));
  canvas.remove(button);
  for (let time = 0; time < 2; time++) {
    assert.throws(() => canvas.setString(words, 'Gone'), { code: 'stale' });
  }
  assert.throws(() => canvas.getRoot('nowhere'), /nowhere/);
});

test('textures, sounds and models come from paths and URLs', async (context) => {
  const game = await start(context, { assets });
  const { renderer, canvas, audio } = game;
  const size = renderer.getTextureSize(await renderer.loadTexture('badge.png'));
  assert.ok(size.width > 0);
  assert.deepEqual(
    canvas.getTextureSize(await canvas.loadTexture(new URL('badge.png', assets))),
    size,
  );

  const voice = audio.createVoice(await audio.loadClip('chime.wav'), { volume: 0.5 });
  audio.playVoice(voice);
  assert.equal(audio.isVoicePlaying(voice), true);
  assert.deepEqual(audio.getVoiceGains(voice), { x: 0.5, y: 0.5 });
  audio.setVoice(voice, { volume: 1, bus: 'music', pitch: 2 });
  audio.setBusVolume('music', 0.25);
  assert.deepEqual(audio.getVoiceGains(voice), { x: 0.25, y: 0.25 });
  audio.destroyVoice(voice);
  assert.throws(() => audio.playVoice(voice), { code: 'stale' });

  const file = await renderer.loadModel('model.gltf');
  assert.equal(await renderer.loadModel('model.gltf'), file);
  const [[clip, seconds]] = file.clips;
  const model = renderer.createModel({ file });
  renderer.playModel(model, clip);
  game.step(3);
  assertNear(renderer.getModelClip(model, clip).time, (3 / 60) % seconds);
  assert.ok(renderer.meshExists(renderer.findModelNode(model, file.bones[0])));
  assert.equal(renderer.findModelNode(model, 'Nothing'), null);
  const other = await start(context);
  assert.throws(() => other.renderer.createModel({ file }), /belongs to another game/);
  game.logged.length = 0;
});

test('a file that is missing or of another kind is named', async (context) => {
  const { renderer, audio } = await start(context, { assets });
  const failures = [
    [() => renderer.loadTexture('none.png'), 'io', /^none.png: .*ENOENT/],
    [() => renderer.loadModel('none.glb'), 'io', /^none.glb: /],
    [() => renderer.loadTexture('chime.wav'), 'format', /^chime.wav: /],
    [() => renderer.loadModel('badge.png'), 'format', /^badge.png/],
    [() => audio.loadClip('badge.png'), 'format', /^badge.png: /],
  ];
  for (const [load, code, message] of failures) {
    await assert.rejects(load, { name: 'SeamError', code, message });
  }
});

function spawnBall(game, position, fields) {
  const body = Physics({ shapeType: 'sphere', size: [1, 1, 1], ...fields });
  return game.spawn({ components: [Transform({ position }), body] });
}

test('queries answer in entities', async (context) => {
  const game = await start(context, { physics: rapier() });
  const { physics } = game;
  const [first, second] = [3, 6].map((x) => spawnBall(game, [x, 0, 0], { motionType: 'static' }));
  const ray = { direction: [1, 0, 0], length: 10 };
  const hit = physics.castRay(ray);
  assert.equal(hit.entity, first);
  assertNear(hit.distance, 2.5, 1e-3);
  assert.equal(physics.castRay(ray, first, hit), hit);
  assert.equal(hit.entity, second);
  assert.equal(physics.castRay({ ...ray, length: 2 }), null);
  assert.equal(physics.castRay({ ...ray, kinds: ['dynamic', 'trigger'] }), null);
  assertNear(physics.castShape({ ...ray, collider: { radius: 1 } }).distance, 1.5, 1e-2);
  const many = Array.from({ length: 70 }, (_, y) => spawnBall(game, [0, y + 9, 0]));
  const found = physics.overlap({ collider: { kind: 'box', size: [1, 200, 1] } }, many[0]);
  assert.deepEqual(new Set(found.map(({ entity }) => entity)), new Set(many.slice(1)));
  assert.equal(physics.overlap({ collider: { radius: 1 } }, null, found).length, 0);
});

test('a body can be pushed, also in the step that spawns it', async (context) => {
  const game = await start(context, { physics: rapier() });
  const ball = spawnBall(game, [0, 0, 0], { mass: 2 });
  game.physics.applyImpulse(ball, [4, 0, 0]);
  game.step();
  assertNear(ball.get(Physics).velocity.x, 2, 1e-2);
  game.physics.applyForce(ball, [0, 0, 120]);
  game.step();
  assertNear(ball.get(Physics).velocity.z, 1, 1e-2);
  // A write to the component in the same step must not undo the push, nor the push the write.
  ball.get(Physics).velocity.x = 0;
  game.physics.applyImpulse(ball, [0, 0, 2]);
  game.step();
  assertNear(ball.get(Physics).velocity.x, 0, 1e-2);
  assertNear(ball.get(Physics).velocity.z, 2, 1e-2);
  game.physics.applyImpulse(ball, [0, 0, 1], ball.get(Transform).position);
  assertNear(ball.get(Physics).velocity.z, 2.5, 1e-2);
  game.physics.applyImpulse(ball, [0, 0, 1], [9, 0, 0]);
  game.step();
  assert.ok(ball.get(Physics).angularVelocity.y < -1);
  assert.throws(() => game.physics.applyImpulse(game.spawn(), [1, 0, 0]), /has no body/);
  ball.destroy();
  assert.throws(() => game.physics.applyImpulse(ball, [1, 0, 0]), { code: 'stale' });
  const still = await start(context);
  assert.throws(() => still.physics.applyImpulse(still.spawn(), [1, 0, 0]), /physics: rapier\(\)/);
});

test('a character takes a push once, as it takes the event', async (context) => {
  const game = await start(context, { physics: rapier() });
  const [pushed, told] = [0, 9].map((z) => spawnBall(game, [0, 0, z]));
  [pushed, told].forEach((entity) => entity.add(Character));
  game.step();
  game.physics.applyImpulse(pushed, [3, 0, 0]);
  game.emit('physics.applyImpulse', { x: 3 }, told);
  game.step(5);
  assert.ok(told.get(Transform).position.x > 0.1);
  assertNear(pushed.get(Transform).position.x, told.get(Transform).position.x);
});
