// The project of `seam new --typescript`, which is the packed package in an empty Vite project.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { installPackage, scratch, seam, useBrowser, waitForFrame } from './browser.js';
import { meanDifference } from './images.js';

const [major, minor] = process.versions.node.split('.').map(Number);
const skip = (major < 20 || (major === 20 && minor < 19)) && 'Vite needs Node 20.19';

const visit = await useBrowser();
const { folder, path } = scratch('vite');
const project = `${folder}/game`;
seam('new', '--typescript', project);
installPackage(project, ['three', 'typescript', 'vite', 'vitest'], `${project}/seam-web.tgz`);

const PROGRAMS = {
  tsc: 'typescript/bin/tsc',
  vite: 'vite/bin/vite.js',
  vitest: 'vitest/vitest.mjs',
};

function run(program, ...words) {
  const options = { cwd: project, encoding: 'utf8' };
  return spawnSync(process.execPath, [`node_modules/${PROGRAMS[program]}`, ...words], options);
}

function assertRuns(...command) {
  const { status, stdout, stderr } = run(...command);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** The native player knows no Sweeper, so its picture differs by those two balls. */
async function assertPlays({ page, complaints }) {
  seam(
    'run',
    `${project}/public/scene.json`,
    '--headless',
    '--frames=2',
    '--size=640x360',
    '--screenshot',
    `${folder}/soft.png`,
  );
  const native = readFileSync(`${folder}/soft.png`);
  await waitForFrame(page, (frame) => meanDifference(frame, native) < 2);
  await page.keyboard.press('F1');
  await waitForFrame(page, (frame) => meanDifference(frame, native) > 5);
  assert.deepEqual(complaints, []);
}

const MISTAKES = [
  'game.spawn({ components: [Sweeper({ raduis: 1 })] });',
  "game.spawn({ components: [Transform({ position: 'up' })] });",
  'game.find("A").get(Sweeper).sped = 1;',
  'game.renderer.setMeshPosition(game.renderer.createOrbitCamera(), [0, 0, 0]);',
  "game.emit('score.add', { pionts: 1 });",
  "game.on('round.wno', () => {});",
  "game.input.isDown('W');",
  "game.system({ name: 'A', query: { read: [Sweeper] }, each: (_, sweeper) => (sweeper.speed = 1) });",
];

test('a strict compiler passes the project, and refuses each mistake', () => {
  const header = `import { Transform, type Game } from 'seam-web'; import { Sweeper } from './sweeper'; declare const game: Game;`;
  writeFileSync(`${project}/src/wrong.ts`, [header, ...MISTAKES].join('\n'));
  const places = run('tsc').stdout.match(/^\S+\(\d+/gm);
  rmSync(`${project}/src/wrong.ts`);
  assert.deepEqual(
    [...new Set(places)],
    MISTAKES.map((_, index) => `src/wrong.ts(${index + 2}`),
  );
});

describe('with Vite', { skip }, () => {
  test('its tests pass under Vitest', () => {
    assert.match(assertRuns('vitest', 'run'), /2 passed/);
  });

  test('it plays as a build, under a sub-path', async (context) => {
    assertRuns('vite', 'build', '--base', './');
    await assertPlays(await visit(context, `${path}game/dist/`));
  });

  test('it plays from the development server', async (context) => {
    const { createServer } = await import('vite');
    const server = await createServer({
      root: project,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
    });
    context.after(() => server.close());
    await server.listen();
    await assertPlays(await visit(context, server.resolvedUrls.local[0]));
  });
});
