// Text in a page, beside `seam`'s and beside what Chromium lays out by itself.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import {
  ended,
  exportEntities,
  repository,
  scratch,
  seam,
  useBrowser,
  waitForFrame,
} from './browser.js';
import { decode } from './images.js';

const visit = await useBrowser();
const noto = (name) => `/usr/share/fonts/truetype/noto/Noto${name}.ttf`;
const [WIDTH, HEIGHT, SIZE, MAX_WIDTH] = [400, 130, 28, 380];

const SAMPLES = [
  ['Arabic', noto('SansArabic-Regular'), 'بِسْمِ اللَّهِ، مرحبا بالعالم! لديك ١٢٥ نقطة في هذه اللعبة'],
  ['Hebrew', noto('SansHebrew-Regular'), 'שָׁלוֹם עולם, יש לך 42 מטבעות (Seam 1.0) במשחק'],
  [
    'Devanagari',
    noto('SansDevanagari-Regular'),
    'नमस्ते दुनिया! क्षत्रिय हिन्दी में लिखी गई किताब, श्री द्वारा',
  ],
  ['Thai', noto('SansThai-Regular'), 'สวัสดีชาวโลกน้ำที่ป่าใหญ่ภาษาไทยไม่มีช่องว่างระหว่างคำ'],
  [
    'CJK',
    '/usr/share/fonts/truetype/wqy/wqy-microhei.ttc',
    '你好，这是一个很长很长的句子。こんにちは 안녕하세요',
  ],
  [
    'Latin',
    noto('Serif-Italic'),
    'AVATAR office, 1,234 well-known Tie\u0302\u0301ng Vie\u0323\u0302t',
  ],
  ['WOFF2', '/usr/share/fonts-font-awesome/fonts/fontawesome-webfont.woff2', '\uf004\uf11b\uf015'],
];
const viewport = { width: 2 * WIDTH, height: 4 * HEIGHT + 1 };
const cornerOf = (index) => [(index % 2) * WIDTH + 10, Math.floor(index / 2) * HEIGHT];

const textAt = ([x, y], fields) => ({
  Transform: { position: [x, -y, 0] },
  Text: { size: SIZE, layer: 'hud', anchor: [0, 0], ...fields },
});

/** How much of a sample's ink differs, in squares that forgive a fraction of a pixel. */
function differenceOf(expected, actual, index, drop) {
  const SQUARE = 5;
  const [left, top] = cornerOf(index);
  const inkAt = ({ width, bytes }, x, y) => {
    let ink = 0;
    for (let at = 0; at < SQUARE * SQUARE; at++) {
      ink += bytes[3 * ((top + y + Math.floor(at / SQUARE)) * width + left + x + (at % SQUARE))];
    }
    return ink;
  };
  let [difference, whole] = [0, 0];
  for (let y = 0; y < HEIGHT; y += SQUARE) {
    for (let x = 0; x < MAX_WIDTH; x += SQUARE) {
      const [first, second] = [inkAt(expected, x, y), inkAt(actual, x, y + drop)];
      difference += Math.abs(first - second);
      whole += first + second;
    }
  }
  return difference / whole;
}

/** Chromium refuses the collection as a web font, and finds it among the system's. */
function htmlOfSamples() {
  const faces = SAMPLES.map(([name, file]) =>
    file.endsWith('.ttc')
      ? `@font-face { font-family: ${name}; src: local('WenQuanYi Micro Hei') }`
      : `@font-face { font-family: ${name}; src: url(${basename(file)}) }`,
  );
  const boxes = SAMPLES.map(([name, , text], index) => {
    const [left, top] = cornerOf(index);
    const font = `${SIZE}px/2 ${name}, BuiltIn`;
    return `<div dir=auto style="left: ${left}px; top: ${top}px; font: ${font}">${text}</div>`;
  });
  return `<!doctype html><meta charset=utf-8><style>${faces.join('')}
    @font-face { font-family: BuiltIn; src: url(site/font.ttf) }
    body { background: #000; color: #fff; text-rendering: geometricPrecision }
    div { position: absolute; max-width: ${MAX_WIDTH}px; will-change: transform }
    </style>${boxes.join('')}`;
}

/** A box that wraps is as wide as its limit in CSS, and as its longest line in Seam. */
function shrinkBoxes() {
  for (const box of document.querySelectorAll('div')) {
    const range = document.createRange();
    range.selectNodeContents(box);
    box.style.width = `${range.getBoundingClientRect().width + 0.05}px`;
  }
}

test('each script looks as Chromium sets it, natively and in a page', async (context) => {
  const entities = SAMPLES.map(([name, file, text], index) => [
    name,
    textAt(cornerOf(index), { text, font: basename(file), maxWidth: MAX_WIDTH, lineHeight: 2 }),
  ]);
  const files = Object.fromEntries(SAMPLES.map(([, file]) => [basename(file), readFileSync(file)]));
  files['own.html'] = htmlOfSamples();
  const site = exportEntities('scripts', Object.fromEntries(entities), files);
  const folder = `${repository}build/web/${site}..`;

  const own = await visit(context, `${site}../own.html`, { viewport });
  await own.page.evaluate(() => document.fonts.ready);
  await own.page.evaluate(shrinkBoxes);
  const expected = decode(await own.page.screenshot({ path: `${folder}/own.png` }));

  const { page, complaints } = await visit(context, `${site}?frames=1`, { viewport });
  await ended(page);
  assert.deepEqual(complaints, []);
  writeFileSync(`${folder}/page.png`, await page.screenshot());
  const options = ['--headless', '--frames', '1', '--size', `${viewport.width}x${viewport.height}`];
  seam('run', `${folder}/scene.json`, ...options, '--screenshot', `${folder}/native.png`);

  for (const kind of ['native', 'page']) {
    const image = decode(readFileSync(`${folder}/${kind}.png`));
    SAMPLES.forEach(([name], index) => {
      // Chromium rounds a baseline down, and Seam to the nearest pixel.
      const difference = Math.min(
        ...[0, 1].map((drop) => differenceOf(expected, image, index, drop)),
      );
      context.diagnostic(`${kind} ${name}: ${difference.toFixed(3)}`);
      assert.ok(difference < 0.04, `${kind} ${name} differs by ${difference}`);
    });
  }
});

async function play(context, name, fields, files) {
  const site = exportEntities(name, { T: textAt([10, 10], fields) }, files);
  const requests = [];
  const prepare = (page) => page.on('request', (request) => requests.push(request.url()));
  const opened = await visit(context, site, { prepare });
  await waitForFrame(opened.page, (png) => {
    const { width, bytes } = decode(png);
    return bytes.subarray(0, 3 * width * 60).filter((byte) => byte > 200).length > 300;
  });
  return { ...opened, hasScript: requests.some((url) => url.includes('/typesetter-')) };
}

test('plain text does not fetch the script that sets text', async (context) => {
  const { hasScript, complaints } = await play(context, 'plain', { text: 'Größe → Привет ♥' });
  assert.deepEqual([hasScript, complaints], [false, []]);
});

test('another script fetches it, and a character in no font warns once', async (context) => {
  const { hasScript, complaints } = await play(context, 'late', { text: 'مرحبا \u{10fffd} 你好' });
  assert.ok(hasScript);
  assert.equal(complaints.length, 1);
  assert.match(complaints[0], /no font has U\+10FFFD of the text/);
});

test('a font that the browser refuses is named, and gives way', async (context) => {
  const font = readFileSync(noto('SansThai-Regular'));
  // FreeType does without the table of names, so the export passes.
  font.write('namf', font.indexOf('name'));
  const { complaints } = await play(
    context,
    'refused',
    { text: 'Hello', font: 'a.ttf' },
    { 'a.ttf': font },
  );
  assert.equal(complaints.filter((each) => /a\.ttf.*the browser refuses/.test(each)).length, 1);
});

test('a game from createGame takes fonts from its scene and from its code', async (context) => {
  const { folder, path } = scratch('created-fonts');
  const icons = '/usr/share/fonts-font-awesome/fonts/fontawesome-webfont.woff';
  copyFileSync(icons, `${folder}/icons.woff`);
  copyFileSync('/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf', `${folder}/mono.ttf`);
  copyFileSync(noto('Serif-Italic'), `${folder}/italic.ttf`);
  const { page, complaints } = await visit(context, 'tests/');
  const widths = await page.evaluate(async (assets) => {
    const scene = { fonts: ['mono.ttf'], entities: {} };
    const game = await window.createOn('three', { scene, assets, autoplay: false });
    const { canvas } = game;
    const widthOf = (text, font) => Math.round(canvas.measureText({ text, size: 100, font }).x);
    const found = [widthOf('i'), widthOf('\uf004i', await canvas.loadFont('icons.woff'))];
    const late = canvas.getFont('italic.ttf');
    const revision = canvas.getFontRevision();
    found.push(widthOf('i', late));
    await game.assetsSettled();
    game.step(1);
    found.push(widthOf('i', late), canvas.getFontRevision() !== revision);
    game.dispose();
    return [...found, document.fonts.size];
  }, `/${path}`);
  assert.deepEqual([widths, complaints], [[60, 160, 60, 30, true, 0], []]);
});
