import type { Game, RunningGame } from './game.js';
import { messageOf } from './heap.js';
import { decodePictures } from './images.js';
import { Notices } from './notices.js';
import type { Options } from './options.js';
import { Run, type Page } from './run.js';
import { EngineNeeded, Shelf } from './shelf.js';
import { fetchSite, hasPhysics } from './site.js';
import { Stage } from './stage.js';

async function runWithEngines(page: Page): Promise<RunningGame | number> {
  const release = (): void => {
    page.shelf.dispose();
    page.stage.dispose();
  };
  for (;;) {
    try {
      return await new Run(page).begin(release);
    } catch (thrown) {
      if (!(thrown instanceof EngineNeeded)) {
        throw thrown;
      }
      await page.shelf.load(thrown.engine);
    }
  }
}

/**
 * Fetches a site and plays it in a container. The promise is kept before the first frame. A failure
 * is shown in the container, and breaks the promise; so does a program whose main returns.
 */
export async function start(options: Options): Promise<Game> {
  const stage = new Stage(options.container);
  const notices = new Notices(stage.frame);
  const shelf = new Shelf(options.engines);
  let outcome;
  try {
    const site = await fetchSite(options.site ?? './', (share) => {
      notices.showProgress(share);
    });
    const pictures = await decodePictures(site.files);
    if (options.physics ?? hasPhysics(site)) {
      await shelf.load('rapier');
    }
    outcome = await runWithEngines({ options, site, pictures, stage, notices, shelf });
  } catch (thrown) {
    notices.showError(`error: ${messageOf(thrown)}`);
    shelf.dispose();
    throw thrown;
  } finally {
    notices.hideProgress();
  }
  if (typeof outcome === 'number') {
    shelf.dispose();
    throw new Error(`the program ended with status ${outcome}`);
  }
  return outcome;
}
