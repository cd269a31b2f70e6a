// The audio contract suite, compiled to WebAssembly, on Web Audio.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { repository, useBrowser } from './browser.js';

const visit = await useBrowser();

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
