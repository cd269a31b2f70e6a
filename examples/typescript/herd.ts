// The game, apart from its engine, so that a test can play it on the mock.
import type { GameOptions } from 'seam-web';
import { Barking, ripples } from './bark.js';
import { level } from './level.js';
import { Pasture, Penned, sheep } from './sheep.js';

export const herd: Omit<GameOptions, 'renderer'> = {
  components: [Pasture, sheep, ripples],
  scene: level,
  setup(game) {
    game.system(Barking);
    game.on(Penned, ({ points }) => {
      game.emit('score.add', { ownerEntity: 'Dog', points });
    });
  },
};
