// An HTML HUD, which hears the game's events and sends one back.
import type { SiteGame, LayerService } from 'seam-web';

export function createPanel(game: SiteGame): LayerService {
  const panel = Object.assign(document.createElement('div'), { className: 'panel' });
  const readout = Object.assign(document.createElement('output'), { value: 'No kills yet' });
  const button = Object.assign(document.createElement('button'), { textContent: 'Restart' });
  button.onclick = () => {
    game.emit('round.restart');
  };
  panel.append(readout, button);
  let stopListening: (() => void) | undefined;
  return {
    name: 'panel',
    layers: [{ name: 'panel', order: 110 }],
    mount([element]) {
      element.append(panel);
      stopListening = game.on('score.changed', ({ delta }) => {
        readout.value = `Last kill: +${Number(delta)}`;
      });
    },
    unmount() {
      stopListening?.();
      panel.remove();
    },
  };
}
