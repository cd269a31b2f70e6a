// Sound, as a browser allows it, and the audio contract suite on Web Audio.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { repository, useBrowser, waitFrames } from './browser.js';
import { addPoints, before, exportYard, playerFor } from './yard.js';

const visit = await useBrowser();
const play = playerFor(visit);
const yard = exportYard('audio');

/** Runs in the page. `ear` hears all that is played, and `sounds` counts it. */
function listen() {
  const { connect } = AudioNode.prototype;
  window.sounds = 0;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      window.sounds++;
      connect.call(this, (window.ear ??= new AnalyserNode(this.context, { fftSize: 32768 })));
    }
    return connect.call(this, target, ...rest);
  };
}

const waitForLoudness = (page, isLoud) =>
  page.waitForFunction((isLoud) => {
    const samples = new Float32Array(32768);
    window.ear?.getFloatTimeDomainData(samples);
    return Math.max(...samples) > 0.05 === isLoud;
  }, isLoud);

async function assertHeardAfterKey({ page, complaints }) {
  await page.keyboard.press('KeyZ');
  await addPoints(page, 1);
  await waitForLoudness(page, true);
  assert.deepEqual(complaints, []);
}

test('a sound is heard once a key has been pressed', async (context) => {
  await assertHeardAfterKey(await play(context, yard, before(listen)));
});

test('a sound is heard in a browser that does not tell whether the user has acted', async (context) => {
  const script = `(${listen})(); delete Navigator.prototype.userActivation;`;
  await assertHeardAfterKey(await play(context, yard, before(script)));
});

test('suspended sound resumes at the next gesture, without what was missed', async (context) => {
  const opened = await play(context, yard, before(listen));
  const { page } = opened;
  await assertHeardAfterKey(opened);
  await waitForLoudness(page, false);
  await page.evaluate(() => window.ear.context.suspend());
  await addPoints(page, 1);
  await waitFrames(page, 3);
  assert.equal(await page.evaluate(() => window.sounds), 1);
  await assertHeardAfterKey(opened);
});

const adapter = buildSync({
  stdin: {
    contents: "export * from './audio.ts'; export * from './heap.ts';",
    resolveDir: `${repository}web/src`,
  },
  bundle: true,
  globalName: 'adapter',
  write: false,
}).outputFiles[0].text;

/**
 * Runs in the page. The suite sleeps while it listens, which a game's page does not allow. Here the
 * module is suspended for that time, so that the page can decode clips and pass on what it hears.
 */
async function runSuite() {
  const heap = new window.adapter.Heap();
  const results = {};
  const module = await WebAssembly.compileStreaming(fetch('audio/game.wasm'));
  const imports = {
    audio: window.adapter.audioImports(heap, () => undefined),
    test: { report: (name, detail) => void (results[heap.text(name)] = heap.text(detail)) },
    wasi_snapshot_preview1: {
      poll_oneoff: new WebAssembly.Suspending(() => new Promise((wake) => setTimeout(wake, 1, 0))),
    },
  };
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] ??= () => {
      throw new Error(`the suite called ${group}.${name}`);
    };
  }
  heap.exports = (await WebAssembly.instantiate(module, imports)).exports;
  heap.exports._initialize();
  return { results, status: await WebAssembly.promising(heap.exports.seam_page_main)(0, 0) };
}

test('Web Audio passes every case of its contract', async (context) => {
  const { page, complaints } = await visit(context, 'tests/');
  await page.keyboard.press('KeyZ');
  await page.addScriptTag({ content: adapter });
  const { results, status } = await page.evaluate(runSuite);
  assert.deepEqual([...complaints, ...Object.entries(results).filter(([, fault]) => fault)], []);
  assert.equal(status, 0);
  for (const name of ['pitch', 'fade', 'pause', 'stream']) {
    assert.equal(results[`audio.${name}`], '');
  }
});
