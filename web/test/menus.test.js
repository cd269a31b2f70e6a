// Menus and touch controls, worked with real fingers and keys.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  ENGINES,
  exportEntities,
  followPlayer,
  scratch,
  useBrowser,
  waitForFrame,
  waitFrames,
} from './browser.js';
import { decode } from './images.js';

const visit = await useBrowser();
const { folder } = scratch('menus');

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const BUTTON_COLORS = [
  [51, 112, 230],
  [61, 71, 102],
];

/** The heights of the middles of a menu's buttons, found along their left ends. */
function findButtons(png) {
  const { width, height, bytes } = decode(png);
  const isButton = (y) =>
    BUTTON_COLORS.some((color) =>
      color.every((value, channel) => Math.abs(bytes[3 * (y * width + 48) + channel] - value) < 3),
    );
  const middles = [];
  for (let y = 0, top = 0; y < height; y++) {
    if (!isButton(y)) {
      if (y - top > 36 && y - top < 48) {
        middles.push((top + y) / 2);
      }
      top = y + 1;
    }
  }
  return middles;
}

async function tapButton(page, count, index, name) {
  await waitForFrame(page, (image) => findButtons(image).length === count);
  const shown = await page.screenshot({ path: `${folder}/${name}.png` });
  await page.touchscreen.tap(195, findButtons(shown)[index]);
}

const PLAYERS = { coins: 'Robot', siege: 'Pilot', storm: 'Pilot' };

for (const [index, [game, player]] of Object.entries(PLAYERS).entries()) {
  test(`${game} is started, played and restarted by touch alone`, async (context) => {
    const path = `sites/${game}/?renderer=${ENGINES[index % 2]}`;
    const { page, complaints } = await visit(context, path, PHONE);
    await page.evaluate(followPlayer, player);
    await tapButton(page, 2, 0, `${game}-title`);

    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    const leftThumb = { id: 0, x: 130, y: 760 };
    await waitFrames(page, 3);
    await touch('touchStart', leftThumb);
    await touch('touchStart', leftThumb, { id: 1, x: 336, y: 780 });
    await page.waitForFunction(() => window.place[0] > 3);
    await page.screenshot({ path: `${folder}/${game}-play.png` });
    await touch('touchEnd');

    await page.touchscreen.tap(350, 40);
    await tapButton(page, 3, 1, `${game}-pause`);
    await page.waitForFunction(() => Math.abs(window.place[0]) < 0.01);
    await waitForFrame(page, (image) => findButtons(image).length === 0);
    assert.deepEqual(complaints, []);
  });
}

test('a text field takes keys, and the words of an input method', async (context) => {
  const site = exportEntities('typing', { Name: { Menu: {}, TextField: {} } });
  const { page, complaints } = await visit(context, site);
  await page.evaluate(async () => {
    (await window.seam).on('ui.changed', ({ text }) => (window.typed = text));
  });
  const holds = (text) => page.waitForFunction((wanted) => window.typed === wanted, text);
  await page.locator('input:focus').waitFor({ state: 'attached' });
  await page.keyboard.type('a bc');
  await page.keyboard.press('Backspace');
  await holds('a b');
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', {
    text: 'helo',
    selectionStart: 4,
    selectionEnd: 4,
  });
  await holds('a bhelo');
  await session.send('Input.insertText', { text: 'héllo' });
  await holds('a bhéllo');
  assert.deepEqual(complaints, []);
});
