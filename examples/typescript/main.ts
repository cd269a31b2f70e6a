// Herd: a whole game in TypeScript. This is the only file that names an engine or touches the page.
import { createGame, KeyboardMover } from 'seam-web';
import { three } from 'seam-web/three';
import { herd } from './herd.js';

const container = document.getElementById('game') as HTMLElement;
const slider = document.querySelector('input') as HTMLInputElement;
const game = await createGame({ ...herd, renderer: three(), container });

function setSpeed(): void {
  const mover = game.find('Dog').get(KeyboardMover);
  mover.speed = slider.valueAsNumber;
}

slider.addEventListener('input', setSpeed);
slider.addEventListener('pointerup', () => {
  container.focus();
});
// A restart makes a new dog.
game.system({ name: 'Tune', query: { read: [KeyboardMover] }, added: setSpeed });
container.focus();
