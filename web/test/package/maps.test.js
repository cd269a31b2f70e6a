// Maps and atlases, whose files name more files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MapObject, Sprite, SpriteAnimation, TileMap } from 'seam-web';
import { BADGE, serveFiles, start, writeFolder } from './support.js';

const frame = (x) => ({ frame: { x, y: 0, w: 1, h: 1 }, duration: 10 });

// The last image is three steps away from the map.
const FILES = {
  'maps/cave.tmx': `<map width="1" height="1" tilewidth="1" tileheight="1">
    <tileset firstgid="1" source="rock.tsx"/>
    <layer width="1" height="1"><data encoding="csv">1</data></layer>
    <objectgroup><object id="7" name="Bat" template="../bat.tx" x="0" y="1"/></objectgroup></map>`,
  'maps/rock.tsx': '<tileset tilewidth="1" tileheight="1"><image source="rock.png"/></tileset>',
  'maps/rock.png': BADGE,
  'bat.tx': `<template><tileset firstgid="1" source="beasts.tsj"/>
    <object type="Beast" gid="1" width="1" height="1"/></template>`,
  'beasts.tsj': JSON.stringify({ tilewidth: 1, tileheight: 1, image: 'beasts.png' }),
  'beasts.png': BADGE,
  'art/hero.json': JSON.stringify({
    frames: [frame(0), frame(1)],
    meta: { image: 'hero.png', frameTags: [{ name: 'jump', from: 1, to: 1 }] },
  }),
  'art/hero.png': BADGE,
};
const PATHS = Object.keys(FILES).map((path) => `/${path}`);
const prefabs = { Beast: { components: { Transform: {} } } };

function assertPlays(game, hero) {
  game.step(2);
  assert.equal(game.find('Bat').get(MapObject).id, '7');
  assert.equal(hero.get(Sprite).frame, 1);
}

test('a scene waits for all that its maps and atlases name', async (context) => {
  const { url, asked } = await serveFiles(context, FILES);
  const entities = {
    Cave: { components: { TileMap: { src: 'maps/cave.tmx' } } },
    Hero: { components: { Sprite: { atlas: 'art/hero.json' }, SpriteAnimation: { clip: 'jump' } } },
  };
  const game = await start(context, { assets: url, scene: { prefabs, entities } });
  assert.deepEqual(asked.toSorted(), PATHS.toSorted());
  assertPlays(game, game.find('Hero'));
});

test('a map and an atlas that are named in play arrive whole, in silence', async (context) => {
  const { url, asked } = await serveFiles(context, FILES);
  const game = await start(context, { assets: url, scene: { prefabs, entities: {} } });
  let loads = 0;
  game.on('tileMap.loaded', () => loads++);
  game.spawn({ components: [TileMap({ src: 'maps/cave.tmx' })] });
  const hero = game.spawn({
    components: [Sprite({ atlas: 'art/hero.json' }), SpriteAnimation({ clip: 'jump' })],
  });
  game.step(2);
  assert.equal(loads, 0);
  await game.assetsSettled();
  assert.deepEqual(asked.toSorted(), PATHS.toSorted());
  assertPlays(game, hero);
  assert.equal(loads, 1);
});

test('a map of any name finds its parts one by one', async (context) => {
  const assets = writeFolder(context, { ...FILES, 'maps/cave.xml': FILES['maps/cave.tmx'] });
  const game = await start(context, { assets, scene: { prefabs, entities: {} } });
  game.spawn({ components: [TileMap({ src: 'maps/cave.xml' })] });
  for (let round = 0; round < 6; round++) {
    game.step();
    await game.assetsSettled();
  }
  assert.equal(game.find('Bat').get(MapObject).id, '7');
});

test('a part that is missing or wrong is named, with its line', async (context) => {
  const cases = [
    [{}, /rock\.tsx.*cannot open the file/],
    [{ 'maps/rock.tsx': '<tileset>\n<image></tileset>' }, /rock\.tsx.*damaged.*line 2/],
    [{ 'maps/rock.tsx': '<!-- 🦇 -->\r\n\r\n<tileset tilewidth="x"/>' }, /rock\.tsx:3 .*tilewidth/],
  ];
  for (const [files, expected] of cases) {
    const assets = writeFolder(context, { 'maps/cave.tmx': FILES['maps/cave.tmx'], ...files });
    const logged = [];
    const log = ({ place, message }) => logged.push(`${place.file}:${place.line} ${message}`);
    const game = await start(context, { assets, log });
    game.spawn({ components: [TileMap({ src: 'maps/cave.tmx' })] });
    game.step();
    await game.assetsSettled();
    game.step(2);
    assert.equal(logged.length, 1);
    assert.match(logged[0], expected);
  }
});

test('tiles are read and changed', async (context) => {
  const tiles = [
    { id: 0, type: 'Rock', properties: [{ name: 'hard', type: 'bool', value: true }] },
  ];
  const map = {
    type: 'map',
    width: 2,
    height: 1,
    tilewidth: 8,
    tileheight: 8,
    tilesets: [{ firstgid: 1, image: 'rock.png', tilewidth: 1, tileheight: 1, tiles }],
    layers: [{ type: 'tilelayer', name: 'Ground', width: 2, height: 1, data: [0, 1] }],
  };
  const { url } = await serveFiles(context, { 'cave.tmj': JSON.stringify(map), 'rock.png': BADGE });
  const entities = { Cave: { components: { TileMap: { src: 'cave.tmj' } } }, Bare: {} };
  const game = await start(context, { assets: url, scene: { entities } });
  const cave = game.find('Cave');
  const cell = game.tiles.findCell(cave, [15, -1, 0]);
  assert.deepEqual(
    [cell, game.tiles.cellCenter(cave, cell)],
    [
      { x: 1, y: 0 },
      { x: 12, y: -4, z: 0 },
    ],
  );
  assert.deepEqual(game.tiles.info(cave, game.tiles.get(cave, cell).id), {
    type: 'Rock',
    properties: { hard: true },
  });
  game.tiles.set(cave, { x: 0, y: 0 }, { id: 1, flipY: true }, 'Ground');
  assert.deepEqual(game.tiles.get(cave, { x: 0, y: 0 }), {
    id: 1,
    flipX: false,
    flipY: true,
    flipDiagonal: false,
    value: 0,
  });
  assert.equal(game.tiles.info(cave, 0), null);
  assert.throws(() => game.tiles.get(cave, cell, 'Sky'), /Sky/);
  assert.throws(() => game.tiles.get(game.find('Bare'), cell), /Bare/);
});
