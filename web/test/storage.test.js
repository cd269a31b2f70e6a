// The page's disk, as C sees it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { useBrowser } from './browser.js';
import { addDisk, callDisk, stallDatabase } from './disk.js';

const visit = await useBrowser();
const SAVE = '/.storage/seam/a.game/saveload/first.json';

async function open(context, options) {
  const opened = await visit(context, 'tests/', options);
  await addDisk(opened.page);
  return opened;
}

async function reload(page) {
  await page.reload();
  await addDisk(page);
}

function seededPick(seed) {
  let state = seed;
  return (choices) => choices[(state = (state * 48271) % 0x7fffffff) % choices.length];
}

/** What each function gives, for files that are a Map. */
function modelOf(files) {
  const list = (folder) => {
    const inside = [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
    const names = inside.map((path) => path.slice(folder.length + 1).split('/')[0]);
    return names.length > 0 ? [...new Set(names)].sort() : null;
  };
  return {
    list,
    write: (path, text) => Boolean(files.set(path, text)),
    remove: (path) => files.delete(path),
    read: (path) => files.get(path) ?? null,
    exists: (path) => files.has(path) || list(path) !== null,
  };
}

test("the storage, over 1.0's entries and through reloads, is one tree of files", async (context) => {
  const folders = ['seam/a.b', 'seam/a.b/key', 'seam/a', 'seam/Zoë/key'].map(
    (name) => `/.storage/${name}`,
  );
  const paths = folders.flatMap((folder) => [`${folder}/1.json`, `${folder}/é.json`]);
  const files = new Map(paths.filter((_, index) => index % 3).map((path) => [path, `old ${path}`]));
  const { page, complaints } = await open(context);
  await page.evaluate(
    (entries) => {
      for (const [path, text] of entries) {
        localStorage.setItem(`seam:/tests/disk/:${path.slice(1)}`, text);
      }
      localStorage.setItem('seam:/another/site/:.storage/seam/a/other.json', '{}');
    },
    [...files],
  );
  const model = modelOf(files);
  const pick = seededPick(14);
  const anything = [...paths, ...folders, '/.storage/seam', '/.storage/seam/Zoë', '/.storage/se'];
  for (let round = 0; round < 4; round++) {
    const calls = Array.from({ length: 150 }, (_, index) => {
      const name = pick(['write', 'remove', 'read', 'exists', 'list']);
      return [name, pick(name === 'write' ? paths : anything), pick(['', `ü ${round} ${index}`])];
    });
    assert.deepEqual(
      await page.evaluate(
        (calls) => calls.map(([name, ...rest]) => window.disk[name](...rest)),
        calls,
      ),
      calls.map(([name, ...rest]) => model[name](...rest)),
    );
    await reload(page);
  }
  assert.deepEqual(complaints, []);
});

test("the program's path is the site's, and does not exist", async (context) => {
  const { page } = await open(context);
  assert.equal(await callDisk(page, 'pathOfProgram'), '/tests/disk/');
  await callDisk(page, 'write', 'tests/disk/scene.json', '{}');
  for (const path of ['/tests/disk/', '/', '/font.ttf/']) {
    assert.equal(await callDisk(page, 'exists', path), false, path);
  }
});

/** Runs in the page. It is 7.5 MB of JSON. */
const largeSave = () =>
  JSON.stringify(
    Array.from({ length: 75_000 }, (_, id) => ({ id, x: Math.fround(Math.sin(id)) })),
    null,
    13,
  );

for (const [way, leave] of Object.entries({
  reloads: (page) => page.reload(),
  // As when a player closes a tab, the page's beforeunload listeners run first.
  closes: (page) =>
    Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]),
})) {
  test(`a large save and a deletion outlast a page that ${way} before they are stored`, async (context) => {
    const profile = await visit.newProfile(context);
    const { page } = await open(context, { profile });
    await callDisk(page, 'write', '/.storage/doomed', 'text');
    await page.evaluate(stallDatabase);
    assert.ok(
      await page.evaluate(
        `disk.write('${SAVE}', (${largeSave})()) && disk.remove('/.storage/doomed')`,
      ),
    );
    await leave(page);
    const { page: next } = await open(context, { profile });
    assert.ok(largeSave().length > 7.5e6);
    assert.ok(await next.evaluate(`disk.read('${SAVE}') === (${largeSave})()`));
    assert.equal(await callDisk(next, 'exists', '/.storage/doomed'), false);
    await next.waitForFunction(() => localStorage.length === 0);
    await reload(next);
    assert.ok(await next.evaluate(`disk.read('${SAVE}') === (${largeSave})()`));
  });
}

test('the player is asked before leaving only if a save would be lost', async (context) => {
  const { page } = await open(context);
  const isAsked = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await page.evaluate(stallDatabase);
  await callDisk(page, 'write', SAVE, 'first');
  assert.equal(await isAsked(), false);
  await page.evaluate(() => (Storage.prototype.setItem = () => window.noRoom()));
  await callDisk(page, 'write', SAVE, 'second');
  assert.equal(await isAsked(), true);
});

test("two games in a page, and two tabs, see each other's saves", async (context) => {
  const profile = await visit.newProfile(context);
  const { page } = await open(context, { profile });
  const { page: tab } = await open(context, { profile });
  await addDisk(page, 'second');
  const seen = await page.evaluate(
    (path) => window.second.write(path, 'one') && window.disk.read(path),
    SAVE,
  );
  assert.equal(seen, 'one');
  await tab.waitForFunction((path) => window.disk.read(path) === 'one', SAVE);
  await callDisk(tab, 'write', '/.storage/other', 'two');
  await callDisk(tab, 'remove', SAVE);
  await page.waitForFunction((path) => !window.disk.exists(path), SAVE);
  assert.deepEqual(await callDisk(page, 'list', '/.storage'), ['other']);
});

test('a file written outside the storage is offered once, as last written', async (context) => {
  const { page } = await open(context);
  const path = 'levels/<b>one.json';
  await callDisk(page, 'write', SAVE, 'a save');
  await callDisk(page, 'write', path, 'first');
  await callDisk(page, 'write', `./${path}`, 'second');
  assert.equal(await callDisk(page, 'read', path), 'second');
  assert.equal(await page.getByText(path).count(), 1);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  assert.match(download.suggestedFilename(), /^.b.one\.json$/);
  assert.equal(readFileSync(await download.path(), 'utf8'), 'second');
  await callDisk(page, 'remove', path);
  assert.equal(await page.getByRole('button').count(), 0);
});
