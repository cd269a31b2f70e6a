// The C contract suites, compiled to WebAssembly, on each engine.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from './browser.js';

const visit = await useBrowser();

// As with gl, one case does not apply: that of a window which takes its images as memory.
const MAY_END_SO = /^(passed |skipped view\.present )/;

/** Runs in the page. */
async function runSuite(words) {
  const lines = [];
  const readLayer = (memory) => (_user, pixels, size) => {
    const drawn = document.querySelector('[data-layer] canvas');
    const copy = new OffscreenCanvas(drawn.width, drawn.height).getContext('2d');
    copy.drawImage(drawn, 0, 0);
    const { data } = copy.getImageData(0, 0, drawn.width, drawn.height);
    const premultiplied = data.map((value, index) =>
      index % 4 === 3 ? value : (value * data[index | 3]) / 255,
    );
    new Uint8Array(memory().buffer, pixels, size).set(premultiplied);
    return data.length === size;
  };
  const ending = await window
    .play({
      site: 'contracts',
      arguments: words,
      physics: words[0] === 'rapier',
      imports: (memory) => ({ test: { readLayer: readLayer(memory) } }),
      onOutput: (line) => lines.push(line),
    })
    .catch((error) => error.message);
  return { lines, ending };
}

for (const [engine, leastCases] of Object.entries({
  three: 100,
  babylon: 100,
  pixi: 14,
  rapier: 80,
})) {
  test(`${engine} passes every case of its contract`, async (context) => {
    const { page, complaints } = await visit(context, 'tests/');
    const { lines, ending } = await page.evaluate(runSuite, [engine]);
    assert.deepEqual([...complaints, ...lines.filter((line) => !MAY_END_SO.test(line))], []);
    assert.equal(ending, 'the program ended with status 0');
    assert.ok(lines.length >= leastCases, `only ${lines.length} cases ran`);
  });
}
