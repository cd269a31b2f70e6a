// Layer services, their conformance, and stats.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  ContractVersionError,
  LAYER_CONTRACT_VERSION,
  ServiceAlreadyRegisteredError,
  UnknownLayerError,
} from 'seam-web';
import { checkService, runConformanceTests } from 'seam-web/testing';
import { start } from './support.js';

function createService(changes = {}) {
  const service = {
    name: 'renderer:radar',
    contractVersion: LAYER_CONTRACT_VERSION,
    layers: [
      { name: 'front', order: 150 },
      { name: 'back', order: 5, space: 'world' },
    ],
    sizes: [],
    mount: (elements) => (service.elements = elements)[0].append('blip'),
    unmount: () => service.elements.forEach((element) => element.replaceChildren()),
    resize: ({ width, height }) => service.sizes.push([width, height]),
    draw: (layer, report) => Object.assign(report, { drawCalls: layer + 1, entities: 10 }),
    ...changes,
  };
  return service;
}

test("a service's layers take their places, and follow the size", async (context) => {
  const game = await start(context);
  const service = createService();
  const remove = game.layers.add(service);
  const orders = game.layers.list().map(({ name, order }) => `${name} ${order}`);
  assert.deepEqual(orders, [
    'background 0',
    'back 5',
    'scene 10',
    'world 20',
    'hud 100',
    'front 150',
    'tools 1000',
  ]);
  assert.equal(game.layers.element('renderer:radar', 'back'), service.elements[1]);
  game.layers.resize(800, 600, 2);
  assert.deepEqual(service.sizes, [
    [1280, 720],
    [400, 300],
  ]);
  remove();
  assert.equal(game.layers.list().length, 5);
});

test('each refusal has its own class', async (context) => {
  const game = await start(context);
  game.layers.add(createService());
  assert.throws(() => game.layers.add(createService()), ServiceAlreadyRegisteredError);
  assert.throws(
    () => game.layers.add(createService({ name: 'old', contractVersion: 0 })),
    (error) => error instanceof ContractVersionError && error.expected === 1 && error.actual === 0,
  );
  assert.throws(() => game.layers.element('renderer:radar', 'side'), UnknownLayerError);
  game.layers.add(createService({ name: 'twin', layers: [{ name: 'same', order: 5 }] }));
  assert.match(game.logged.pop(), /^warning: .*order/);
});

test("a service's own exception comes out as it was", async (context) => {
  const game = await start(context);
  const error = new Error('no context');
  const fail = () => assert.fail(error);
  assert.throws(
    () => game.layers.add(createService({ mount: fail })),
    (thrown) => thrown === error,
  );
  const remove = game.layers.add(createService({ draw: fail }));
  assert.throws(
    () => game.step(),
    (thrown) => thrown === error,
  );
  remove();
  game.step();
  game.logged.length = 0;
});

test('stats hold what a service reports, and the last sixty frames', async (context) => {
  const game = await start(context);
  game.layers.add(createService());
  game.step();
  assert.equal(game.layers.stats().frames, 0);
  game.layers.enableStats();
  game.step(2);
  assert.equal(game.layers.stats().history.drawCalls.length, 2);
  game.step(70);
  const { services, total, history, frames } = game.layers.stats();
  const { drawCalls, entities, domNodes, layers } = services['renderer:radar'];
  assert.deepEqual(
    [drawCalls, entities, domNodes, layers.back.drawCalls, frames],
    [3, 20, 1, 2, 72],
  );
  assert.deepEqual(history.drawCalls, Array(60).fill(total.drawCalls));
});

test('conformance needs no game', () => {
  runConformanceTests(createService());
  assert.throws(
    () => runConformanceTests(createService({ unmount: () => undefined })),
    /left something/,
  );
  assert.match(checkService(createService({ contractVersion: 7 })).join(), /version/);
  assert.match(checkService(createService({ layers: [{ name: 'loose' }] })).join(), /no order/);
  assert.match(
    checkService(createService({ resize: () => assert.fail('too small') })).join(),
    /too small/,
  );
});
