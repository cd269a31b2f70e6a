// What a page can do with a game: its bus, mirrors and layer services.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser, waitFrames } from './browser.js';
import { addPoints, ask, exportYard, playerFor, startIn } from './yard.js';

const visit = await useBrowser();
const play = playerFor(visit);
const yard = exportYard('api');

test('payloads cross the bus as plain objects, and a wrong one is refused by name', async (context) => {
  const { page } = await play(context, yard);
  assert.deepEqual(await addPoints(page, 3), {
    ownerEntity: 'Zoë',
    score: 3,
    delta: 3,
    allScores: { Zoë: 3 },
  });
  await assert.rejects(ask(page, 'score.add', { pionts: 1 }, 'score.changed'), /pionts/);
  await assert.rejects(addPoints(page, 'many'), /points/);
});

test('"*" hears every event with its name, until it is stopped', async (context) => {
  const { page, complaints } = await play(context, yard);
  await page.evaluate(() => {
    window.heard = [];
    window.stopHearing = window.game.on('*', ({ points, score }, _entity, event) => {
      if (event.startsWith('score.')) {
        window.heard.push([event, points ?? score]);
      }
    });
  });
  await addPoints(page, 3);
  await page.evaluate(() => window.stopHearing());
  await addPoints(page, 1);
  assert.deepEqual(await page.evaluate(() => window.heard), [
    ['score.add', 3],
    ['score.changed', 3],
  ]);
  await assert.rejects(
    page.evaluate(() => window.game.emit('*')),
    /not emitted/,
  );
  assert.deepEqual(complaints, []);
});

test('a misspelt event is warned of, with the name that was meant', async (context) => {
  const { page, complaints } = await play(context, yard);
  await page.evaluate(() => {
    window.game.on('score.chnaged', () => {});
    window.game.emit('round.restrat');
    // The first emit must not have defined it.
    window.game.emit('round.restrat');
  });
  assert.deepEqual(complaints, [
    'warning: the game has no event "score.chnaged"; did you mean "score.changed"?',
    'warning: the game has no event "round.restrat"; did you mean "round.restart"?',
    'warning: the game has no event "round.restrat"; did you mean "round.restart"?',
  ]);
  await assert.rejects(
    ask(page, 'score.ad', { points: 1 }, 'score.changed'),
    /did you mean "score.add"/,
  );
});

test('an event shows only its own fields, and warns of any other', async (context) => {
  const { page, complaints } = await play(context, 'tests/fields/');
  const payload = { score: 3, size: 4 };
  assert.deepEqual(await ask(page, 'news.whole', payload, 'news.whole'), payload);
  assert.deepEqual(await ask(page, 'news.score', payload, 'news.score'), { score: 3 });
  assert.deepEqual(complaints, ['warning: the event "news.score" does not use the field "size"']);
  await assert.rejects(ask(page, 'news.score', { scor: 1 }, 'news.score'), /there are score$/m);
});

test('a listener hears an event that is defined after it, and no other', async (context) => {
  const { page } = await play(context, yard);
  const heard = await page.evaluate(() => {
    const names = [];
    window.game.on('page.own', (_payload, _entity, event) => names.push(event));
    window.game.emit('score.add', { ownerEntity: 'Zoë', points: 1 });
    window.game.emit('page.own');
    return names;
  });
  assert.deepEqual(heard, ['page.own']);
});

test("entities are mirrored onto a page's own Three objects", async (context) => {
  const { page } = await play(context, yard);
  await page.evaluate(async () => {
    const { Object3D } = await window.loadThree();
    window.root = new Object3D();
    window.stopMirror = window.game.mirror({
      component: 'MeshPrimitive',
      create: ({ entity }) => Object.assign(new Object3D(), { name: entity }),
      apply: (node, { pose }) => node.position.fromArray(pose.position),
      attach: (node, parent) => (parent ?? window.root).add(node),
      detach: (node) => node.removeFromParent(),
    });
  });
  const heights = () =>
    page.evaluate(() =>
      Object.fromEntries(window.root.children.map((node) => [node.name, node.position.y])),
    );
  await waitFrames(page, 2);
  assert.deepEqual(await heights(), { Floor: 0, Player: 1 });
  await page.evaluate(() => window.stopMirror());
  assert.deepEqual(await heights(), {});
});

test('the conformance suite catches a service that leaves things behind', async (context) => {
  const { page } = await play(context, yard);
  const violations = await page.evaluate(() =>
    window.game.checkService({
      name: 'untidy',
      layers: [{ name: 'mess', order: 50 }],
      mount: ([element]) => element.append('text'),
      unmount() {},
    }),
  );
  assert.match(violations.join(), /left something/);
});

test('the conformance suite lists each fault of a script, and shows nothing', async (context) => {
  const { page, complaints } = await play(context, yard);
  const violations = await page.evaluate(() => {
    const good = { name: 'good', layers: [{ name: 'a', order: 50 }], mount() {}, unmount() {} };
    const changes = [
      {},
      { unmount: () => JSON.parse('{').stuck },
      { unmount: undefined },
      { layers: [{ name: 'a' }] },
      { layers: [{ name: 'a', order: 1, space: 'World' }] },
      { layers: undefined, name: null },
    ];
    return changes.map((change) => window.game.checkService({ ...good, ...change }));
  });
  const [good, throwing, ...misshapen] = violations;
  assert.deepEqual(good, []);
  assert.match(throwing[0], /^unmount failed: .*JSON/);
  assert.deepEqual(misshapen, [
    ['it lacks unmount'],
    ['layer 0 has no order'],
    ['the space of layer 0 is neither "screen" nor "world"'],
    ['it has no name', 'it has no layers'],
  ]);
  assert.deepEqual([await page.getByRole('alert').count(), complaints], [0, []]);
});

test('an error that the page catches has its cause, and leaves no banner', async (context) => {
  const { page, complaints } = await play(context, yard);
  const messages = await page.evaluate(() => {
    const { game } = window;
    const good = { name: 'good', layers: [{ name: 'a', order: 50 }], mount() {}, unmount() {} };
    const other = { ...good, name: 'other', layers: [{ name: 'a', order: 51 }] };
    const fail = () => {
      throw new Error('no room');
    };
    game.addService(good);
    return [
      () => game.addService(good),
      () => game.addService({ ...other, mount: fail }),
      () => game.addService({ ...other, resize: fail, unmount: fail }),
      () => game.addService({ ...other, layers: [{ name: 'a' }] }),
      () => game.mirror({ component: 'Nothing' }),
      () => game.emit('score.add', {}, 'Nobody'),
    ].map((call) => {
      try {
        call();
      } catch (error) {
        return error.message;
      }
    });
  });
  [/already registered/, /no room/, /no room/, /no order/, /Nothing/, /Nobody/].forEach(
    (cause, index) => assert.match(messages[index], cause),
  );
  await waitFrames(page, 2);
  assert.deepEqual([await page.getByRole('alert').count(), complaints], [0, []]);
});

test("a listener's error, which no page can catch, is shown until it is closed", async (context) => {
  const { page } = await play(context, yard);
  await page.evaluate(() => window.game.on('score.add', () => window.nothing.here));
  await addPoints(page, 1);
  assert.match(await page.getByRole('alert').textContent(), /reading 'here'/);
  await page.getByRole('button', { name: 'Close' }).click();
  assert.equal(await page.getByRole('alert').count(), 0);
  assert.equal(await page.evaluate(() => document.activeElement.id), 'game');
});

test('a start that is tried again takes the place of the one that failed', async (context) => {
  const { page } = await visit(context, 'tests/');
  await assert.rejects(startIn(page, 'nowhere'), /404/);
  assert.equal(await page.getByRole('alert').count(), 1);
  await startIn(page, yard);
  assert.deepEqual(
    [await page.getByRole('alert').count(), await page.locator('#game > *').count()],
    [0, 1],
  );
});
