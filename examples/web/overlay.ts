// A page that adds layers of its own to a game.
import { start } from 'seam-web';
import { engines } from './engines.js';
import { createPanel } from './panel.js';
import { Radar } from './radar.js';

const container = document.getElementById('game') ?? document.body;
const game = await start({ container, engines, site: 'siege' });
const radar = new Radar();

for (const service of [radar, createPanel(game)]) {
  game.checkService(service).forEach((violation) => {
    console.error(`${service.name}: ${violation}`);
  });
  game.addService(service);
}
game.mirror(radar.track('TwinStickEnemy', '#ff4d7e'));
game.mirror(radar.track('TwinStickShooter', '#7fd4ff'));
container.focus();
