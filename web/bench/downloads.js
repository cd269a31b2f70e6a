// What a browser fetches for the first picture of one level: as a Vite build of the package, and as
// an exported site. The level has no bodies, so neither fetches Rapier.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { installPackage, openPage, repository, scratch, seam } from '../test/browser.js';

const kilobytesOf = (bytes) => gzipSync(bytes, { level: 9 }).length / 1000;

async function fetchedBy(browser, url) {
  const bodies = [];
  const { page } = await openPage(browser, url, {
    prepare: (page) => page.on('response', (response) => bodies.push(response.body())),
  });
  await page.locator('canvas').first().waitFor();
  await page.waitForLoadState('networkidle');
  const sizes = (await Promise.all(bodies)).map(kilobytesOf);
  await page.close();
  return sizes.reduce((total, size) => total + size);
}

export async function measureDownloads(browser, url) {
  const { build } = await import('vite');
  const { folder, path } = scratch('downloads');
  const root = `${folder}/game`;
  seam('new', '--typescript', root);
  installPackage(root, ['three', 'vite']);
  await build({ root, base: './', logLevel: 'error' });
  seam('export', `${root}/public/scene.json`, '-o', `${folder}/site`);
  const rows = {
    'an exported site': await fetchedBy(browser, `${url}${path}site/`),
    'of which game.wasm': kilobytesOf(readFileSync(`${repository}build/web/runtime/game.wasm`)),
    'the package': await fetchedBy(browser, `${url}${path}game/dist/`),
  };
  console.log('\nThe first picture, gzipped');
  for (const [name, size] of Object.entries(rows)) {
    console.log(`  ${name.padEnd(24)}${size.toFixed(0).padStart(6)} KB`);
  }
}
