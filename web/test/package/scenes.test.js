// Scenes and their files, from data, a folder and a server.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  defineComponent,
  defineEvent,
  defineSystem,
  Mesh,
  MeshPrimitive,
  Sound,
  Sprite,
  Transform,
} from 'seam-web';
import { assertNear, plain, serveFiles, start, Velocity, writeFolder } from './support.js';

const Move = defineSystem({
  name: 'Move',
  query: { write: [Transform], read: [Velocity] },
  each: (_, pose, velocity, dt) => (pose.position.x += velocity.x * dt),
});
const level = (name, more = {}) => ({
  name,
  worldEntity: `${name} rules`,
  entities: {
    [`${name} rules`]: { components: {} },
    [`${name} ball`]: {
      tags: ['ball'],
      components: { Transform: {}, Velocity: { x: 1 }, ...more },
    },
  },
});

const BADGE = readFileSync(new URL('../../../tests/compatibility/1.0/badge.png', import.meta.url));
const SAIL = {
  'models/sail.gltf': JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ emissiveTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'cloth%20%231.png' }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: 'VEC3',
        min: [-1, -1, 0],
        max: [1, 1, 0],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: '../żagiel.bin', byteLength: 36 }],
  }),
  'models/cloth #1.png': BADGE,
  'żagiel.bin': Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0),
};

function hear(game, prefix) {
  const heard = [];
  game.on(
    '*',
    (payload, _, name) =>
      name.startsWith(prefix) && heard.push([name.slice(prefix.length), payload]),
  );
  return heard;
}

test('several scenes are kept, and each tells what came of it', async (context) => {
  const game = await start(context);
  game.scenes.register({ component: Velocity, systems: [Move] });
  const names = await Promise.all(
    ['One', 'Two', 'Three'].map((name) => game.scenes.load(level(name))),
  );
  assert.deepEqual(
    [names, game.entityCount, game.findSystem('Move')],
    [['One', 'Two', 'Three'], 0, null],
  );

  const one = game.scenes.instantiate('One', { createSystems: false });
  assert.deepEqual([...one.entities.keys()], ['One rules', 'One ball']);
  assert.equal(one.worldEntity, game.find('One rules'));
  assert.deepEqual(
    one.systems.map(({ name, isAdded }) => [name, isAdded]),
    [['Move', false]],
  );
  one.systems[0].add();
  game.scenes.instantiate('Two');
  game.step(60);
  assertNear(one.entities.get('One ball').get(Transform).position.x, 1);
  assert.throws(() => game.scenes.instantiate('Two'), { code: 'duplicate' });

  game.scenes.instantiate('Three', { replace: true });
  assert.deepEqual([game.entityCount, one.worldEntity.isAlive], [2, false]);
  assert.deepEqual([game.scenes.unload('One'), game.scenes.has('One')], [true, false]);
  assert.throws(() => game.scenes.instantiate('One'), { code: 'notFound' });
});

test('loading is heard before the fetch, and loaded after the assets', async (context) => {
  const scene = {
    name: 'Sea',
    entities: { Boat: { components: { Mesh: { src: '/models/sail.gltf' } } } },
  };
  const { url, asked } = await serveFiles(context, {
    ...SAIL,
    'levels/sea.json': JSON.stringify(scene),
    'unused.png': BADGE,
  });
  const heard = [];
  const setup = (game) => {
    game.on('sceneloader.loading', ({ url }) => heard.push([url, asked.length]));
    game.on('sceneloader.loaded', ({ name, entityCount }) =>
      heard.push([name, entityCount, asked.length]),
    );
    game.on('mesh.loaded', (_, entity) => heard.push([entity.name]));
  };
  await start(context, { assets: url, setup, scene: 'levels/sea.json' });
  assert.deepEqual(heard, [['levels/sea.json', 0], ['Sea', 1, 4], ['Boat']]);
  assert.deepEqual(asked.sort(), [
    '/levels/sea.json',
    '/models/cloth #1.png',
    '/models/sail.gltf',
    '/żagiel.bin',
  ]);
});

test('a scene that is missing or wrong is heard of, and changes nothing', async (context) => {
  const assets = writeFolder(context, { 'broken.json': '{\n  "entities": { "A": {} "B": {} } }' });
  const game = await start(context, { assets, scene: { entities: { Kept: {} } } });
  const heard = hear(game, 'sceneloader.');
  await assert.rejects(game.scenes.switchTo('broken.json'), {
    code: 'format',
    message: /^broken\.json:2:25: .*comma/,
  });
  await assert.rejects(game.scenes.load('late.json'), {
    code: 'notFound',
    message: /^late\.json: /,
  });
  assert.deepEqual(
    heard.map(([name]) => name),
    ['loading', 'error', 'loading', 'error'],
  );
  assert.match(heard[1][1].error, /comma/);
  assert.ok(game.find('Kept').isAlive);
  writeFileSync(
    `${assets}/late.json`,
    Buffer.from('\ufeff{"name": "Late", // here\r\n"entities": {}}', 'utf16le'),
  );
  writeFileSync(`${assets}/broken.json`, '{"name": "Mended", "entities": {}}');
  assert.deepEqual(
    [await game.scenes.load('late.json'), await game.scenes.load('broken.json')],
    ['Late', 'Mended'],
  );
});

test('an unknown component is a warning, and the entity is still made', async (context) => {
  const game = await start(context, {
    scene: { entities: { A: { components: { Transfrom: {} } } } },
  });
  assert.match(game.logged.pop(), /^warning: .*Transfrom.*Transform/);
  assert.ok(game.find('A').isAlive);
});

test('a lazy component is imported once, when a scene first names it', async (context) => {
  const Glow = defineComponent('Glow', { power: 1 });
  const imported = [];
  const lazily = (name, module) => async () => imported.push(name) && module;
  const game = await start(context, {
    strict: true,
    lazyComponents: {
      Velocity: lazily('Velocity', { default: { component: Velocity, systems: [Move] } }),
      Glow: lazily('Glow', { Glow }),
      Unused: lazily('Unused', {}),
      Broken: () => Promise.reject(new Error('no network')),
      Empty: lazily('Empty', {}),
    },
    scene: level('One', { glow: { power: 5 } }),
  });
  await game.scenes.switchTo(level('Two', { Glow: {} }));
  game.step(60);
  assertNear(game.find('Two ball').get(Transform).position.x, 1);
  assert.deepEqual(imported.sort(), ['Glow', 'Velocity']);
  await assert.rejects(game.scenes.load(level('Three', { Broken: {} })), /no network/);
  await assert.rejects(
    game.scenes.load(level('Four', { Empty: {} })),
    /"Empty" exports no such component/,
  );
  assert.equal(game.scenes.has('Three'), false);
});

test('what code names is fetched when it is needed, with no complaint meanwhile', async (context) => {
  const game = await start(context, { assets: writeFolder(context, SAIL) });
  const heard = hear(game, 'mesh.');
  game.spawn({ components: [Mesh({ src: 'models/sail.gltf' })] });
  game.spawn({
    components: [MeshPrimitive({ material: { albedoTexture: 'models/cloth #1.png' } })],
  });
  game.step(2);
  assert.deepEqual(
    heard.map(([name]) => name),
    ['loading'],
  );
  await game.assetsSettled();
  game.step();
  assert.deepEqual([heard.map(([name]) => name), game.logged], [['loading', 'loaded'], []]);

  game.spawn({ components: [Mesh({ src: 'absent.glb' })] });
  await game.assetsSettled();
  game.step();
  assert.equal(heard.at(-1)[0], 'error');
  assert.match(game.logged.pop(), /^warning: cannot open the file: .*absent\.glb/);
});

test('a scene reaches another origin only if that is allowed', async (context) => {
  const other = await serveFiles(context, { 'badge.png': BADGE });
  const own = await serveFiles(context, {});
  const material = { albedoTexture: `${other.url}badge.png` };
  const scene = { entities: { Sign: { components: { MeshPrimitive: { material } } } } };
  const closed = await start(context, { assets: own.url, scene });
  closed.step();
  assert.match(closed.logged.pop(), /another origin; `allowNetwork: true`/);
  assert.deepEqual(other.asked, []);
  (await start(context, { assets: own.url, scene, allowNetwork: true })).step();
  assert.deepEqual(other.asked, ['/badge.png']);
});

test('a prefab is spawned with what is added to it', async (context) => {
  const prefabs = {
    Ball: {
      tags: ['ball'],
      components: { Transform: { position: [0, 4, 0] }, Velocity: { x: 1 } },
    },
  };
  const game = await start(context, { components: [Velocity], scene: { prefabs, entities: {} } });
  const seen = [];
  game.system({
    name: 'See',
    query: { read: [Velocity] },
    added: (each) => seen.push(each.get(Velocity).y),
  });
  const ball = game.spawn({ prefab: 'Ball', tags: ['red'], components: [Velocity({ y: 2 })] });
  assert.deepEqual(
    [ball.tags.sort(), ball.get(Transform).position.y, { ...ball.get(Velocity) }],
    [['ball', 'red'], 4, { x: 1, y: 2, z: 0 }],
  );
  assert.throws(() => game.spawn({ prefab: 'Bal' }), /Bal/);
  assert.throws(() => game.spawn({ prefab: 'Ball', components: [Velocity({ w: 1 })] }), /"w"/);
  game.step();
  assert.deepEqual([seen, game.entityCount], [[2], 1]);
});

test('a saved game goes on as the game would have, and restarts its level', async (context) => {
  const Bell = defineEvent('bell');
  const game = await start(context, {
    components: [{ component: Velocity, systems: [Move] }],
    scene: level('One'),
  });
  const playOn = () => {
    const heard = [];
    const off = game.on(Bell, () => heard.push([game.time.step, game.random()]));
    game.step(90);
    off();
    return [heard, game.find('One ball').get(Transform).position.x];
  };
  game.every(0.7, Bell);
  game.step(30);
  game.saves.save('half', { chapter: 1 });
  const expected = playOn();
  game.saves.load('half');
  assert.deepEqual(playOn(), expected);
  assert.equal(expected[0].length, 2);
  assert.deepEqual(
    game.saves.list().map(({ name, metadata }) => [name, metadata]),
    [['half', { chapter: 1 }]],
  );
  assert.equal(game.scenes.restart().entities.get('One ball').get(Transform).position.x, 0);
  assert.throws(() => game.saves.load('none'), { code: 'notFound' });
  assert.match(game.logged.pop(), /^warning: /);
});

test('a sound that code names is fetched, and is no error meanwhile', async (context) => {
  const chime = readFileSync(new URL('../../../examples/sounds/coin.wav', import.meta.url));
  const { url } = await serveFiles(context, { 'chime.wav': chime });
  const game = await start(context, { assets: url });
  const heard = hear(game, 'sound.');
  game.spawn({ components: [Sound({ src: 'chime.wav' })] });
  game.step(3);
  assert.deepEqual(heard, []);
  await game.assetsSettled();
  game.step(2);
  assert.deepEqual(
    heard.map(([name]) => name),
    ['ready'],
  );
});

test('a hook can tell a load, and a repeating function goes on through one', async (context) => {
  const game = await start(context, { scene: { entities: {} } });
  const ticks = [];
  const added = (parent) => game.isRestoring || game.spawn({ parent });
  game.system({ name: 'Hat', query: { read: [Velocity] }, added });
  game.spawn({ components: [Velocity] });
  const timer = game.every(1, () => ticks.push(game.time.step));
  game.saves.save('start');
  game.step(100);
  game.saves.load('start');
  game.step(100);
  assert.deepEqual([ticks, game.entityCount, timer.cancel()], [[59, 19, 79], 2, true]);
});

test('preloading names a file that is missing, and the schema has each component', async (context) => {
  const game = await start(context, { components: [Velocity] });
  await assert.rejects(game.preload('nowhere.glb'), { code: 'io', message: /^nowhere.glb: / });
  assert.match(JSON.stringify(game.scenes.schema()), /"Velocity"/);
});

test('a field can name a data URL', async (context) => {
  const png = readFileSync(new URL('../../../tests/compatibility/1.0/badge.png', import.meta.url));
  const game = await start(context);
  const src = `data:image/png;base64,${png.toString('base64')}`;
  game.spawn({ components: [Sprite({ src })] });
  game.step();
  await game.assetsSettled();
  game.step();
  assert.equal(
    game.canvas.getTextureSize(await game.canvas.loadTexture(src)).width,
    png.readUInt32BE(16),
  );
});

test('a scene fetches what it includes, and a prefab spawns with its children', async (t) => {
  const { url, asked } = await serveFiles(t, {
    'level.json': '{"include": ["parts/hero.json"], "entities": {"Hero": {"tags": ["big"]}}}',
    'parts/hero.json': '{"include": ["cars.json"], "entities": {"Hero": {"prefab": "Car"}}}',
    'parts/cars.json': JSON.stringify({
      prefabs: {
        Car: {
          components: { Transform: { position: [1, 2, 3] }, Sprite: { src: 'badge.png' } },
          children: { Wheel: {} },
        },
      },
    }),
    'parts/badge.png': BADGE,
  });
  const game = await start(t, { assets: url, scene: 'level.json' });
  assert.deepEqual(asked, [
    '/level.json',
    '/parts/hero.json',
    '/parts/cars.json',
    '/parts/badge.png',
  ]);
  assert.equal(game.find('Hero/Wheel').parent, game.find('Hero'));

  const components = [Transform({ position: { y: 9 } }), Sprite];
  const taxi = game.spawn({ prefab: 'Car', name: 'Taxi', components });
  assert.deepEqual(plain(taxi.get(Transform).position), { x: 1, y: 9, z: 3 });
  assert.equal(taxi.get(Sprite).src, '/parts/badge.png');
  assert.equal(game.find('Taxi/Wheel').parent, taxi);

  await assert.rejects(
    game.scenes.load({ include: ['gone.json'], entities: {} }),
    /gone\.json.*404/,
  );
});
