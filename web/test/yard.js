// A small game, and ways to play it from a page of the tests' own.
import { readFileSync } from 'node:fs';
import { exportEntities, repository, waitFrames } from './browser.js';
import { pixelAt } from './images.js';

const glowing = (color) => ({
  diffuseColor: '#000000',
  specularColor: '#000000',
  emissiveColor: color,
});
export const RED = [255, 0, 0];

/** A red player in the middle of the frame, with a score, saves and a sound. Gives the site's path. */
export const exportYard = (name, more = {}, files = {}) =>
  exportEntities(
    name,
    {
      Camera: { ArcCamera: { distance: 8, lookAt: [0, 1, 0] } },
      Sun: { DirectionalLight: {} },
      Rules: { Score: {}, SaveLoad: {} },
      Floor: { MeshPrimitive: { primitive: 'ground', width: 6, depth: 6 }, Shadow: {} },
      Player: {
        MeshPrimitive: { material: glowing('#ff0000') },
        Shadow: {},
        PlayerInput: {},
        Movement: {},
      },
      Beep: { Sound: { src: 'coin.wav', playOn: 'score.changed' } },
      ...more,
    },
    { 'coin.wav': readFileSync(`${repository}examples/sounds/coin.wav`), ...files },
  );

/** Starts a site in the tests' page. There `game` is the game, and `next(event)` promises a payload. */
export async function startIn(page, site, engine = 'three') {
  await page.evaluate(
    async ([site, engine]) => {
      window.game = await window.play({
        site: `../${site}`,
        arguments: [`--renderer=${engine}`],
        imports: (memory) => void (window.memory = memory),
      });
      window.next = (event) => new Promise((resolve) => window.game.on(event, resolve));
      document.getElementById('game').focus();
    },
    [site, engine],
  );
  await waitFrames(page, 3);
}

/** Gives `play(test, site, options)`, which opens the tests' page with a site started in it. */
export const playerFor =
  (visit) =>
  async (context, site, { engine, ...options } = {}) => {
    const opened = await visit(context, 'tests/', options);
    await startIn(opened.page, site, engine);
    return opened;
  };

/** The option for a page that runs a script before its own. */
export const before = (script) => ({ prepare: (page) => page.addInitScript(script) });

export const ask = (page, request, payload, answer) =>
  page.evaluate(
    ([request, payload, answer]) => {
      const answered = window.next(answer);
      window.game.emit(request, payload);
      return answered;
    },
    [request, payload, answer],
  );

export const addPoints = (page, points) =>
  ask(page, 'score.add', { ownerEntity: 'Zoë', points }, 'score.changed');
export const middleOf = async (page) => pixelAt(await page.screenshot(), 320, 180);
