// usage: measure.js [cubes | sprites | loops | downloads]...
// The benchmarks that run in Chromium. By default it runs them all.
import { serve } from '../scripts/server.js';
import { launch, repository } from '../test/browser.js';
import { measureCubes } from './cubes.js';
import { measureDownloads } from './downloads.js';
import { measureLoops } from './loops.js';
import { measureSprites } from './sprites.js';

const suites = {
  cubes: measureCubes,
  sprites: measureSprites,
  loops: measureLoops,
  downloads: measureDownloads,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);
const unknown = chosen.find((name) => !Object.hasOwn(suites, name));
if (unknown !== undefined) {
  throw new Error(`there is no suite "${unknown}"; there are ${Object.keys(suites).join(', ')}`);
}

const browser = await launch();
const { server, url } = await serve(`${repository}build/web`, 0);
for (const name of chosen) {
  await suites[name](browser, url);
}
await browser.close();
server.close();
