// Script time for a frame of 10,000 moving sprites, beside a PixiJS Sprite for each.
import { compareFrames } from './frames.js';

const viewport = { width: 1280, height: 720 };

/** From the window's middle, spread evenly and with no pattern. */
const flights = Array.from({ length: 10_000 }, (_, index) => {
  const [x, y, dx, dy] = [2, 3, 5, 7].map((prime) => ((index * Math.sqrt(prime)) % 1) - 0.5);
  return { x: x * viewport.width, y: y * viewport.height, dx: 180 * dx, dy: 180 * dy };
});

/** Runs in the page. Gives the URL of a ball of 16 x 16 with a soft edge. */
function paintBall() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
  const context = canvas.getContext('2d');
  context.fillStyle = context.createRadialGradient(8, 8, 5, 8, 8, 8);
  context.fillStyle.addColorStop(0, '#fa3');
  context.fillStyle.addColorStop(1, '#fa30');
  context.fillRect(0, 0, 16, 16);
  return canvas.toDataURL();
}

/** Runs in the page. */
async function flyInPixi([flights, src]) {
  const { Assets, Container, Sprite, WebGLRenderer } = await window.loadPixi();
  const renderer = new WebGLRenderer();
  await renderer.init({ width: innerWidth, height: innerHeight });
  document.getElementById('game').append(renderer.canvas);
  const texture = await Assets.load(src);
  const [right, bottom] = [innerWidth / 2, innerHeight / 2];
  const stage = new Container({ x: right, y: bottom, isRenderGroup: true });
  const sprites = flights.map(() => stage.addChild(new Sprite({ texture, anchor: 0.5 })));
  requestAnimationFrame(function drawFrame() {
    for (let index = 0; index < flights.length; index++) {
      const flight = flights[index];
      flight.x += flight.dx / 60;
      flight.y += flight.dy / 60;
      flight.dx *= Math.abs(flight.x) > right ? -1 : 1;
      flight.dy *= Math.abs(flight.y) > bottom ? -1 : 1;
      sprites[index].position.set(flight.x, -flight.y);
    }
    renderer.render(stage);
    requestAnimationFrame(drawFrame);
  });
}

/** Runs in the page. */
async function flyInSeam([flights, src, engine]) {
  const { defineComponent, Sprite, Transform } = window.seamWeb;
  const Flight = defineComponent('Flight', { dx: 0, dy: 0 });
  const canvas = engine === 'pixi' ? await window.createPixi() : undefined;
  const game = await window.createOn(canvas ? 'three' : engine, {
    canvas,
    samples: 1,
    autoplay: false,
  });
  const [right, top] = [innerWidth / 2, innerHeight / 2];
  for (const { x, y, dx, dy } of flights) {
    game.spawn({
      components: [Transform({ position: [x, y, 0] }), Sprite({ src }), Flight({ dx, dy })],
    });
  }
  game.system({
    name: 'Fly',
    query: { write: [Transform, Flight] },
    eachRun({ count, rows }, { position }, flight, dt) {
      const { array: xs, stride } = position.x;
      const { array: dxs, stride: flightStride } = flight.dx;
      const [ys, dys] = [position.y.array, flight.dy.array];
      for (let index = 0; index < count; index++) {
        const p = rows[index] * stride;
        const f = rows[index] * flightStride;
        xs[p] += dxs[f] * dt;
        ys[p] += dys[f] * dt;
        dxs[f] *= Math.abs(xs[p]) > right ? -1 : 1;
        dys[f] *= Math.abs(ys[p]) > top ? -1 : 1;
      }
    },
  });
  requestAnimationFrame(function drawFrame() {
    game.frame(game.time.stepSeconds);
    requestAnimationFrame(drawFrame);
  });
}

const contender = (name, fly, engine) => [
  name,
  'tests/',
  async (page) => page.evaluate(fly, [flights, await page.evaluate(paintBall), engine]),
];

export const measureSprites = (browser, url) =>
  compareFrames(
    browser,
    url,
    'sprites',
    [
      contender('a PixiJS Sprite for each', flyInPixi),
      ...['pixi', 'three', 'babylon'].map((engine) =>
        contender(`TypeScript on ${engine}`, flyInSeam, engine),
      ),
    ],
    { viewport },
  );
