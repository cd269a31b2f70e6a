// The script time of a frame, for contenders that each have a page of their own and take turns.
import { openPage, repository } from '../test/browser.js';
import { median } from './loops.js';

export const FRAMES = 90;
const WARM_FRAMES = 30;
const ROUNDS = 2;

/** Runs in the page. From now on a frame comes only when `turn` is called. */
function holdFrames() {
  const request = requestAnimationFrame;
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.turn = () =>
    new Promise((resolve) =>
      request((now) => resolve(waiting.splice(0).forEach((callback) => callback(now)))),
    );
}

/** Chromium's ScriptDuration on the thread's own clock, so that waiting for the rasteriser does not count. */
async function timeFrames(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const totals = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    await page.evaluate(() => window.turn());
    const { metrics } = await session.send('Performance.getMetrics');
    totals.push(1000 * metrics.find(({ name }) => name === 'ScriptDuration').value);
  }
  return totals.map((total, frame) => total - totals[frame - 1]).slice(WARM_FRAMES);
}

/** A contender is its name, its page's path, and a function that starts it in the page. */
export async function compareFrames(browser, url, title, contenders, options) {
  const times = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, [, path, begin]] of contenders.entries()) {
      const { page } = await openPage(browser, url + path, {
        ...options,
        prepare: (page) => page.addInitScript(holdFrames),
      });
      await begin(page);
      times[index].push(...(await timeFrames(page)));
      await page.screenshot({
        path: `${repository}build/web/scratch/frames/${title}-${index}.png`,
      });
      await page.close();
    }
  }
  console.log(`\n10,000 ${title}`);
  contenders.forEach(([name], index) => {
    const milliseconds = median(times[index]);
    const ratio = (milliseconds / median(times[0])).toFixed(2);
    console.log(`  ${name.padEnd(24)}${milliseconds.toFixed(1).padStart(6)} ms  ${ratio} x`);
  });
}
