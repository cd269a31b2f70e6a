import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGame } from 'seam-web';
import { mock } from 'seam-web/mock';

const start = (options) => createGame({ renderer: mock(), ...options });

test('keys are seen by the next step', async () => {
  const game = await start();
  const { input } = game;
  const state = () => [input.isDown('KeyW'), input.wasPressed('KeyW'), input.wasReleased('KeyW')];
  input.press('KeyW');
  input.type('é😀');
  assert.deepEqual(state(), [false, false, false]);
  game.step();
  assert.deepEqual([state(), input.getText()], [[true, true, false], 'é😀']);
  game.step();
  assert.deepEqual(state(), [true, false, false]);
  input.release('KeyW');
  game.step();
  assert.deepEqual(state(), [false, false, true]);
  assert.throws(() => input.isDown('W'), /must be the code of a key.*not "W"/);
});

test('the pointer and the pads can be driven', async () => {
  const game = await start();
  const { input } = game;
  input.movePointer([10, 20]);
  input.pressButton();
  input.movePointer({ x: 15, y: 20 });
  input.turnWheel(2);
  input.pressPad('south', 1);
  input.movePadAxis('leftX', -0.5, 1);
  game.step();
  const { position, motion, drag, wheel, buttons } = input.pointer;
  assert.deepEqual([position.x, motion.x, drag.x, wheel], [15, 15, 5, 2]);
  assert.deepEqual(buttons.left, { held: true, pressed: true, released: false });
  const pad = input.pad(1);
  assert.deepEqual([pad.connected, pad.buttons.south.held, pad.axes.leftX], [true, true, -0.5]);
  assert.equal(input.pad(0).connected, false);
  assert.throws(() => input.pressPad('south', 99), /was dropped/);
});

test('a recording plays the same in another game', async () => {
  const play = (game, act) =>
    Array.from({ length: 40 }, (_, step) => {
      act(step);
      game.step();
      return [game.input.isDown('Space'), game.input.getPointer()];
    });
  const first = await start({ seed: 5 });
  first.input.startRecording();
  const seen = play(first, (step) => {
    first.input[step % 7 < 3 ? 'press' : 'release']('Space');
    first.input.movePointer([step % 5, step]);
  });
  const second = await start();
  assert.equal(second.input.play(first.input.getRecording()), 5);
  assert.throws(() => second.input.press('KeyA'), /a recording is playing/);
  assert.deepEqual(
    play(second, () => undefined),
    seen,
  );
  assert.throws(() => second.input.play('0 down Nope', 'walk.txt'), /^SeamError: walk.txt:1:/);
  assert.throws(() => second.input.getRecording(), { name: 'SeamError' });
});
