// Script time for a frame of 10,000 turning cubes, beside one Three.js Mesh for each.
import { ENGINES, exportEntities } from '../test/browser.js';
import { compareFrames, FRAMES } from './frames.js';

const SIDE = 100;

const places = Array.from({ length: SIDE * SIDE }, (_, index) => [
  1.5 * ((index % SIDE) - SIDE / 2),
  0,
  1.5 * (Math.floor(index / SIDE) - SIDE / 2),
]);

/** Runs in the page. The cubes share a geometry and a material, as a careful author's would. */
async function drawMeshes(places) {
  const three = await window.loadThree();
  const renderer = new three.WebGLRenderer();
  const camera = new three.PerspectiveCamera(46, innerWidth / innerHeight, 1, 1000);
  const parts = [new three.BoxGeometry(), new three.MeshPhongMaterial()];
  const cubes = places.map(([x, , z]) => new three.Mesh(...parts).translateX(x).translateZ(z));
  const scene = new three.Scene().add(new three.DirectionalLight(), ...cubes);
  camera.position.set(0, 216, 118);
  camera.lookAt(0, 0, 0);
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  requestAnimationFrame(function drawFrame() {
    cubes.forEach((cube) => (cube.rotation.y += 1 / 60));
    renderer.render(scene, camera);
    requestAnimationFrame(drawFrame);
  });
}

/** Runs in the page. It turns the cubes with `each`, the slower of the two loops. */
async function turnFromTypeScript([engine, entities]) {
  const { defineComponent, Transform } = window.seamWeb;
  const Turn = defineComponent('Turn', { angle: 0 });
  const game = await window.createOn(engine, {
    components: [Turn],
    scene: { entities },
    samples: 1,
  });
  game.system({
    name: 'Turn',
    query: { write: [Transform, Turn] },
    each(_, { rotation }, turn, dt) {
      turn.angle += dt;
      rotation.y = Math.sin(turn.angle / 2);
      rotation.w = Math.cos(turn.angle / 2);
    },
  });
  // One step in each frame, however long the rasteriser takes.
  game.stop();
  requestAnimationFrame(function drawFrame() {
    game.frame(game.time.stepSeconds);
    requestAnimationFrame(drawFrame);
  });
}

const cubesWith = (mover) => ({
  Camera: { ArcCamera: { beta: 0.5, distance: 246, maxDistance: 246 } },
  Sun: { DirectionalLight: {} },
  ...Object.fromEntries(
    places.map((position, index) => [`Cube${index}`, { MeshPrimitive: { position }, [mover]: {} }]),
  ),
});

function listContenders() {
  const site = exportEntities('cubes', cubesWith('Spin'));
  const turning = Object.fromEntries(
    Object.entries(cubesWith('Turn')).map(([name, components]) => [name, { components }]),
  );
  return [
    ['a Three.js Mesh for each', 'tests/', (page) => page.evaluate(drawMeshes, places)],
    ...ENGINES.map((engine) => [
      `C on ${engine}`,
      `${site}?renderer=${engine}&frames=${FRAMES}`,
      (page) => page.evaluate(() => window.seam.then(() => true)),
    ]),
    ...ENGINES.map((engine) => [
      `TypeScript on ${engine}`,
      'tests/',
      (page) => page.evaluate(turnFromTypeScript, [engine, turning]),
    ]),
  ];
}

export const measureCubes = (browser, url) =>
  compareFrames(browser, url, 'cubes', listContenders());
