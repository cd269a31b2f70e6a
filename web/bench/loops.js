// The loops and the bus of the package, each beside a peer, in Chromium. Every contender has a page
// of its own, and they take turns.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { openPage, scratch } from '../test/browser.js';

const WARM_ROUNDS = 3;
const ROUNDS = 15;

const WORLDS = [{ count: 10_000 }, { count: 100_000 }, { count: 100_000, isScattered: true }];

/** The first of each row is the peer's fastest form. */
const ROWS = [
  ...WORLDS.map((shape) => [shape, 1e7, ['bitECS', 'eachRun', 'eachRun on Transform']]),
  ...WORLDS.map((shape) => [
    shape,
    2e6,
    ['miniplex by index', 'miniplex by for-of', 'each', 'each on Transform'],
  ]),
  [{ count: 1000 }, 2e5, ['CustomEvent', 'emit']],
];

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

async function buildPage() {
  const { folder, path } = scratch('contenders');
  const entryPoints = [new URL('contenders.js', import.meta.url).pathname];
  await build({ entryPoints, outdir: folder, bundle: true, format: 'esm' });
  writeFileSync(`${folder}/index.html`, '<!doctype html><link rel="icon" href="data:,">');
  return path;
}

async function timeRow(browser, url, [shape, items, names]) {
  const pages = [];
  for (const name of names) {
    const { page } = await openPage(browser, url);
    await page.evaluate(
      async (given) => (window.time = await (await import('./contenders.js')).prepare(...given)),
      [name, shape],
    );
    pages.push(page);
  }
  const times = names.map(() => []);
  for (let round = 0; round < WARM_ROUNDS + ROUNDS; round++) {
    for (const [index, page] of pages.entries()) {
      times[index].push(await page.evaluate((count) => window.time(count), items));
    }
  }
  await Promise.all(pages.map((page) => page.close()));
  return times.map((each) => median(each.slice(WARM_ROUNDS)));
}

export async function measureLoops(browser, url) {
  const path = await buildPage();
  for (const row of ROWS) {
    const [{ count, isScattered }, , names] = row;
    const times = await timeRow(browser, url + path, row);
    console.log(`\n${count.toLocaleString('en')}${isScattered ? ', scattered' : ''}`);
    names.forEach((name, index) => {
      const ratio = (times[index] / times[0]).toFixed(2);
      console.log(`  ${name.padEnd(24)}${times[index].toFixed(1).padStart(6)} ns  ${ratio} x`);
    });
  }
}
