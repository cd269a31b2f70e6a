// Gameplay in the plane of sprites on Rapier, measured in pixels.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Character, Physics, Transform } from 'seam-web';
import { rapier } from 'seam-web/rapier';
import { assertNear, BADGE, start, writeFolder } from './support.js';

const TILES = ' #=/';

/** The rows are of tiles of 16 pixels: rock, one-way planks and slopes. */
function mapOf(rows) {
  const size = { width: rows[0].length, height: rows.length, tilewidth: 16, tileheight: 16 };
  const polygon = [
    { x: 0, y: 0 },
    { x: 16, y: 0 },
    { x: 16, y: -16 },
  ];
  const tiles = [
    { id: 0, type: 'rock' },
    { id: 1, type: 'plank' },
    { id: 2, type: 'rock', objectgroup: { objects: [{ x: 0, y: 16, polygon }] } },
  ];
  const data = [...rows.join('')].map((letter) => TILES.indexOf(letter));
  const tilesets = [{ firstgid: 1, tilewidth: 16, tileheight: 16, image: 'set.png', tiles }];
  return JSON.stringify({
    type: 'map',
    ...size,
    tilesets,
    layers: [{ type: 'tilelayer', ...size, data }],
  });
}

const at = (x, y, z, components) => ({
  components: { Transform: { position: [x, y, z] }, ...components },
});
const hero = (x, y) =>
  at(x, y, 1, {
    Sprite: { size: [10, 14], anchor: [0.5, 1] },
    Physics: {},
    KeyboardMover: { speed: 120 },
    Jump: { height: 40, duration: 0.6 },
  });

async function play(context, rows, gravity, entities) {
  const assets = writeFolder(context, { 'level.tmj': mapOf(rows), 'set.png': BADGE });
  const TileMap = { src: 'level.tmj', solid: ['rock'], oneWay: ['plank'] };
  const Level = {
    components: {
      TileMap,
      Physics: { restitution: 0 },
      PhysicsWorld: { gravity: [0, gravity, 0] },
    },
  };
  return start(context, { assets, physics: rapier(), scene: { entities: { Level, ...entities } } });
}

function hold(game, keys, steps) {
  keys.forEach((key) => game.input.press(key));
  game.step(steps);
  keys.forEach((key) => game.input.release(key));
  game.step();
}

function assertAt(game, name, expected, tolerance = 0.15) {
  const { x, y, z } = game.find(name).get(Transform).position;
  [x, y, z].forEach((value, axis) => assertNear(value, expected[axis], tolerance));
}

test('bodies stack, slide, sleep and swing whatever their z', async (context) => {
  const game = await play(context, ['      ', '      ', '      ', '######'], -900, {
    Low: at(40, -20, 70, {
      Sprite: { size: [16, 16] },
      Physics: { restitution: 0, velocity: [0, 0, 9] },
    }),
    High: at(42, 20, -5, { Sprite: { size: [10, 10] }, Physics: { restitution: 0 } }),
    Arm: at(320, 0, 4, {
      Sprite: { size: [40, 4] },
      Physics: { angularDamping: 9 },
      Joint: { type: 'hinge', anchor: [-20, 0, 0] },
    }),
    Sled: at(60, -44, 0, {
      Sprite: { size: [8, 8] },
      Physics: { lockRotation: true, velocity: [150, 0, 0] },
    }),
    Stone: at(900, 0, 0, { Sprite: { size: [4, 4] }, Physics: {} }),
  });
  game.step(60);
  assertNear(game.find('Stone').get(Physics).velocity.y, -900, 1);
  game.step(200);
  assertAt(game, 'Low', [40, -40, 70], 1);
  assertNear(game.find('High').get(Transform).position.y, -27, 0.3);
  assert.ok(game.find('Low').get(Physics).isAsleep);
  // Friction of 0.5 stops it in 25 pixels.
  assertAt(game, 'Sled', [85, -44, 0], 2);
  assertAt(game, 'Arm', [300, -20, 4], 0.5);
});

test('a walker takes slopes, walls and one-way tiles', async (context) => {
  const rows = ['==      #', '        #', '    /####', '#########'];
  const game = await play(context, rows, -900, { Hero: hero(16, -48) });
  hold(game, ['KeyD'], 60);
  assertAt(game, 'Hero', [123, -32, 1]);
  let landings = 0;
  game.on('character.landed', () => landings++);
  hold(game, ['KeyA'], 50);
  assertAt(game, 'Hero', [23, -48, 1], 0.5);
  assert.equal(landings, 0);
  game.find('Hero').get(Physics).velocity.y = 330;
  game.step(50);
  assertAt(game, 'Hero', [23, 0, 1], 0.5);
  game.input.press('KeyS');
  game.step();
  hold(game, ['Space'], 30);
  assertAt(game, 'Hero', [23, -48, 1], 0.5);
});

test('from above it slides along walls', async (context) => {
  const game = await play(context, ['#####', '#   #', '#   #', '#####'], 0, {
    Hero: hero(24, -46),
  });
  hold(game, ['KeyW', 'KeyD'], 40);
  assertAt(game, 'Hero', [59, -30, 1]);
  assert.ok(game.find('Hero').get(Character).isGrounded);
});
