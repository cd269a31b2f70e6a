// A headless Chromium, and the web build served to it on loopback.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { serve } from '../scripts/server.js';

export const ENGINES = ['three', 'babylon'];
const VIEWPORT = { width: 640, height: 360 };
export const repository = fileURLToPath(new URL('../../', import.meta.url));

/** Runs the native `seam`, and gives its standard output. */
export const seam = (...words) =>
  execFileSync(`${repository}build/seam`, words, {
    cwd: repository,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 1 << 28,
  });

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    // Mesa's rasteriser is several times faster than the one that Chromium falls back on.
    args: ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
  });

/**
 * A page, with what it has logged, and its complaints: warnings, errors and uncaught exceptions.
 * The pages of one `profile` share their storage, as the tabs of one browser do.
 */
export async function openPage(browser, url, { prepare, profile, ...options } = {}) {
  const page = await (profile?.newPage() ?? browser.newPage({ viewport: VIEWPORT, ...options }));
  const visit = { page, lines: [], complaints: [] };
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => visit.complaints.push(error.stack));
  page.on('console', (message) => {
    const isComplaint = ['warning', 'error'].includes(message.type());
    (isComplaint ? visit.complaints : visit.lines).push(message.text());
  });
  await prepare?.(page);
  await page.goto(url);
  return visit;
}

/**
 * For a file of tests. Gives `visit(test, path, options)`, whose page closes with the test,
 * and `visit.newProfile(test)`.
 */
export async function useBrowser() {
  const browser = await launch();
  const { server, url } = await serve(`${repository}build/web`, 0);
  after(async () => {
    await browser.close();
    server.close();
  });
  const visit = async (test, path, options) => {
    const opened = await openPage(browser, new URL(path, url).href, options);
    test.after(() => opened.page.close());
    return opened;
  };
  visit.newProfile = async (test) => {
    const profile = await browser.newContext({ viewport: VIEWPORT });
    test.after(() => profile.close());
    return profile;
  };
  return visit;
}

/** Waits for a page with `&frames=N` to have drawn them. */
export const ended = (page) => page.evaluate(async () => (await window.seam).ended);

/** Runs in the page, and keeps an entity's position in `window.place`. */
export async function followPlayer(player) {
  (await window.seam).mirror({
    component: 'MeshPrimitive',
    create: ({ entity }) => entity,
    apply: (name, { pose }) => name === player && (window.place = pose.position),
    attach() {},
    detach() {},
  });
}

/** Lets the game play this many frames. */
export async function waitFrames(page, count) {
  for (let frame = 0; frame < count; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** What the tests write. It is in the served folder, and stays to be looked at. */
export function scratch(name) {
  const folder = `${repository}build/web/scratch/${name}`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return { folder, path: `scratch/${encodeURIComponent(name)}/` };
}

/** Exports a scene that is given as its entities' components, and gives the site's path. */
export function exportEntities(name, entities, files = {}) {
  const { folder, path } = scratch(name);
  const listed = Object.entries(entities).map(([entity, components]) => [entity, { components }]);
  const scene = JSON.stringify({ clearColor: '#000000', entities: Object.fromEntries(listed) });
  for (const [file, contents] of Object.entries({ ...files, 'scene.json': scene })) {
    writeFileSync(`${folder}/${file}`, contents);
  }
  seam('export', `${folder}/scene.json`, '-o', `${folder}/site`);
  return `${path}site/`;
}

/** Fails unless the page, or a part of it, comes to look as `holds` wants. */
export async function waitForFrame(subject, holds) {
  const mostLooks = 300;
  for (let look = 0; look < mostLooks; look++) {
    if (holds(await subject.screenshot())) {
      return;
    }
  }
  throw new Error(`no image met ${holds}`);
}

/** Unpacks the package as npm would, beside links to what it needs and to `others`. */
export function installPackage(project, others, archive = `${repository}build/web/seam-web.tgz`) {
  const folder = `${project}/node_modules/seam-web`;
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xf', archive, '-C', folder, '--strip-components=1']);
  const { dependencies } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  for (const name of [...Object.keys(dependencies), ...others]) {
    mkdirSync(dirname(`${project}/node_modules/${name}`), { recursive: true });
    symlinkSync(`${repository}web/node_modules/${name}`, `${project}/node_modules/${name}`);
  }
}
