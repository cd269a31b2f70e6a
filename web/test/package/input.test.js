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

test('actions come from the scene and from code, and can be rebound and driven', async () => {
  const InputMap = { actions: { dash: ['ShiftLeft', 'PadEast'] } };
  const game = await start({ scene: { entities: { Controls: { components: { InputMap } } } } });
  const { input } = game;
  const heard = [];
  game.on('input.actionPressed', ({ action }) => heard.push(action));
  input.defineAction('honk', ['MouseRight']);
  assert.deepEqual(input.getActionNames().slice(-2), ['dash', 'honk']);
  input.rebind('dash', ['KeyX']);
  input.press('KeyX');
  input.movePadAxis('leftY', -0.5);
  input.driveAction('honk', 0.25);
  game.step();
  assert.deepEqual(heard, ['dash', 'moveForward', 'honk']);
  assert.deepEqual(input.action('dash'), { held: true, pressed: true, released: false, value: 1 });
  assert.equal(input.action('honk').value, 0.25);
  assert.equal(input.pressedControl, 'KeyX');
  const push = input.getVector('moveLeft', 'moveRight', 'moveBackward', 'moveForward');
  assert.deepEqual(push, { x: 0, y: 0.5 });

  assert.throws(() => input.rebind('dash', ['PadEest']), /did you mean "PadEast"/);
  assert.throws(() => input.rebind('dahs', []), { code: 'notFound' });
  assert.deepEqual(input.getBindings('dash'), ['KeyX']);
  input.resetBindings();
  assert.deepEqual(input.getBindings('dash'), ['ShiftLeft', 'PadEast']);
});

test('settings hold any JSON, and give a fallback for another type', async () => {
  const { settings } = await start();
  settings.set('keys', { left: ['é', 1.5] });
  settings.set('lives', 0.1);
  assert.deepEqual(settings.get('keys'), { left: ['é', 1.5] });
  assert.deepEqual([settings.get('lives', 3), settings.get('keys', 'none')], [0.1, 'none']);
  assert.throws(() => settings.set('lives', NaN), /not finite/);
  settings.set('lives', undefined);
  assert.equal(settings.get('lives'), undefined);
});

test('two fingers are told apart', async () => {
  const game = await start();
  const { input } = game;
  input.push({ kind: 'touchDown', finger: 0, position: [10, 20] });
  input.push({ kind: 'touchDown', finger: 1, position: [30, 40] });
  input.push({ kind: 'touchMove', finger: 1, position: [35, 40] });
  game.step();
  assert.deepEqual([input.finger(0).position.x, input.finger(1).motion.x], [10, 5]);
  assert.deepEqual([input.finger(1).contact.pressed, input.finger(2).contact.held], [true, false]);
});
