import type { SiteGame, RunningGame } from './game.js';
import { prepareMeshDecoders } from '../decoders/meshes.js';
import { Group } from '../group.js';
import { messageOf } from '../heap.js';
import { decodeImages } from '../images.js';
import { Notices } from '../notices.js';
import type { Options } from '../options.js';
import { Progress } from '../progress.js';
import { Run, type Page } from './run.js';
import { EngineNeeded, EngineCache } from '../engine-cache.js';
import { fetchSite, hasPhysics } from './site.js';
import { Stage } from '../stage.js';
import { SaveStore } from '../storage/store.js';
import { prepareForFonts } from '../text/port.js';

async function runWithEngines(page: Page): Promise<RunningGame | number> {
  for (;;) {
    try {
      return await new Run(page).begin();
    } catch (thrown) {
      if (!(thrown instanceof EngineNeeded)) {
        throw thrown;
      }
      await page.engineCache.load(thrown.engine);
    }
  }
}

async function launch(options: Options, group: Group): Promise<RunningGame> {
  const stage = new Stage(options.container, group);
  const notices = new Notices(stage.frame);
  const progress = new Progress((share) => {
    notices.showProgress(share);
  });
  const engineCache = new EngineCache(options.engines, progress);
  let outcome;
  try {
    const [site, store] = await Promise.all([
      fetchSite(options.site ?? './', progress),
      SaveStore.open(),
    ]);
    const own = [...site.files].filter(([path]) => path !== 'font.ttf');
    const [images] = await Promise.all([
      decodeImages(site.files),
      prepareMeshDecoders(site.files.values()),
      prepareForFonts(own.map(([, bytes]) => bytes)),
    ]);
    if (options.physics ?? hasPhysics(site)) {
      await engineCache.load('rapier');
    } else {
      engineCache.forgoRapier();
    }
    outcome = await runWithEngines({ options, site, store, images, stage, notices, engineCache });
  } catch (thrown) {
    notices.showError(`error: ${messageOf(thrown)}`);
    throw thrown;
  } finally {
    notices.hideProgress();
    if (typeof outcome !== 'object') {
      engineCache.dispose();
      stage.abandon();
    }
  }
  if (typeof outcome === 'number') {
    throw new Error(`the program ended with status ${outcome}`);
  }
  return outcome;
}

/**
 * As `start`, for games that play in step: each gets the input of all, and the same time in every
 * frame. If one fails to start, the others are disposed of.
 */
export async function startTogether(options: Options[]): Promise<SiteGame[]> {
  const group = new Group();
  const results = await Promise.allSettled(options.map((each) => launch(each, group)));
  const games = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  const failure = results.find((result) => result.status === 'rejected');
  if (failure) {
    games.forEach((game) => {
      game.dispose();
    });
    throw failure.reason;
  }
  group.play();
  return games;
}

/**
 * Fetches a site and plays it in a container. The promise is kept before the first frame. A failure
 * is shown in the container until the next start there, and breaks the promise; so does a program
 * whose main returns.
 */
export async function start(options: Options): Promise<SiteGame> {
  const [game] = await startTogether([options]);
  return game;
}
