// Plays the level on the mock renderer, in Node.
import { createGame, Round, Score, type KeyCode } from 'seam-web';
import { mock } from 'seam-web/mock';
import { expect, onTestFinished, test } from 'vitest';
import { sweepers } from './sweeper';

async function playHolding(key: KeyCode, steps: number) {
  const game = await createGame({
    renderer: mock(),
    components: [sweepers],
    assets: 'public',
    scene: 'scene.json',
    strict: true,
  });
  onTestFinished(() => {
    game.dispose();
  });
  game.input.press(key);
  game.step(steps);
  game.input.release(key);
  game.step(300);
  return game.find('Rules');
}

test('a gem scores', async () => {
  const rules = await playHolding('KeyD', 40);
  expect(rules.get(Score).scores).toEqual({ Player: 1 });
  expect(rules.get(Round).state).toBe('playing');
});

test("standing in a sweeper's way loses", async () => {
  const rules = await playHolding('KeyW', 20);
  expect(rules.get(Round).state).toBe('lost');
});
