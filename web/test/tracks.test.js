// Long clips, which stream in a page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { repository, scratch, useBrowser } from './browser.js';
import { before, exportYard, playerFor } from './yard.js';

const SECONDS = 22;
const visit = await useBrowser();
const tracks = scratch('tracks');

/** A tone of 440 Hz and half strength, with its cosine on the left and its sine on the right. */
function writeTrack(format) {
  const path = `${tracks.folder}/tone.${format}`;
  execFileSync(`${repository}build/bench/write-track`, [path, format, String(SECONDS)]);
  return readFileSync(path);
}

const adapter = buildSync({
  entryPoints: [`${repository}web/src/audio/speaker.ts`],
  bundle: true,
  globalName: 'adapter',
  write: false,
}).outputFiles[0].text;

/** Runs in the page. Gives a second of a loop as the phase and strength of each 128 frames. */
async function hearLoop([url, seconds]) {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  let largestRead = 0;
  const read = (start, end) => {
    largestRead = Math.max(largestRead, end - start);
    return bytes.slice(start, end);
  };
  const { promise, resolve } = Promise.withResolvers();
  const blocks = [];
  let frame = 0;
  let [real, imaginary] = [0, 0];
  const speaker = new window.adapter.Speaker((samples, rate) => {
    for (let i = 0; i < samples.length; i += 2) {
      const [left, right] = [samples[i], samples[i + 1]];
      if (frame === 0 && Math.hypot(left, right) < 0.3) {
        continue;
      }
      const angle = (2 * Math.PI * 440 * frame) / rate;
      real += left * Math.cos(angle) + right * Math.sin(angle);
      imaginary += right * Math.cos(angle) - left * Math.sin(angle);
      if (++frame % 128 === 0) {
        blocks.push([real / 128, imaginary / 128]);
        [real, imaginary] = [0, 0];
      }
      if (frame === rate) {
        resolve([...blocks]);
      }
    }
  });
  speaker.load(0, { size: bytes.length, isOpen: true, read });
  speaker.play(0, 0, { loops: true, seconds, mix: { gains: [1, 1], pitch: 1, isPaused: false } });
  const heard = await promise;
  speaker.dispose();
  return { heard, isReadWhole: largestRead === bytes.length };
}

for (const format of ['ogg', 'opus', 'mp3', 'flac', 'wav']) {
  test(`a long loop of ${format} streams, and neither drops nor adds a frame`, async (context) => {
    writeTrack(format);
    const { page, complaints } = await visit(context, 'tests/');
    await page.keyboard.press('KeyZ');
    await page.addScriptTag({ content: adapter });
    const { heard, isReadWhole } = await page.evaluate(hearLoop, [
      `../${tracks.path}tone.${format}`,
      SECONDS - 0.5,
    ]);
    const offset = ([x, y]) => Math.hypot(x - heard[20][0], y - heard[20][1]);
    // A gap takes a block to zero, which is 0.5 away. A slip of one frame moves all after it by 0.03.
    const wrong = heard.slice(1).filter((block) => offset(block) > 0.15);
    const slip = Math.min(...heard.slice(-20).map(offset));
    // The last few milliseconds of the Opus file are themselves wrong, also when it is decoded whole.
    assert.ok(wrong.length <= (format === 'opus' ? 3 : 0), `${wrong.length} blocks are wrong`);
    assert.ok(slip < 0.015, `the last blocks are ${slip} off`);
    assert.equal(isReadWhole, false);
    assert.deepEqual(complaints, []);
  });
}

/** Runs in the page. `ear` hears the streams, and nothing else. */
function listenToStreams() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (...rest) {
    if (this instanceof AudioWorkletNode) {
      connect.call(this, (window.ear ??= new AnalyserNode(this.context)));
    }
    return connect.call(this, ...rest);
  };
}

test('the music of an exported game streams', async (context) => {
  const music = { Music: { Sound: { src: 'tone.flac', loop: true } } };
  const yard = exportYard('music', music, { 'tone.flac': writeTrack('flac') });
  const { page, complaints } = await playerFor(visit)(context, yard, before(listenToStreams));
  await page.keyboard.press('KeyZ');
  await page.waitForFunction(() => {
    const samples = new Float32Array(2048);
    window.ear?.getFloatTimeDomainData(samples);
    return Math.max(...samples) > 0.2;
  });
  assert.deepEqual(complaints, []);
});
