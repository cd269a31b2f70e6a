// usage: package.js ARCHIVE [FONT_LICENSE]
// Compiles the package into dist/, and packs it.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'esbuild';
import { writeLicenses } from './licenses.js';

const [archive, fontLicense] = process.argv.slice(2);

/** Rapier's own package loads only in a bundler that is set up for it, so ours carries it. */
async function bundleRapier() {
  const plugin = {
    name: 'packed',
    setup({ onResolve }) {
      onResolve({ filter: /^\.\/binary\.js$/ }, ({ resolveDir }) => ({
        path: `${resolveDir}/packed.ts`,
      }));
      onResolve({ filter: /^\.\.\// }, () => ({ external: true }));
    },
  };
  for (const name of readdirSync('dist/rapier').filter((each) => each !== 'index.d.ts')) {
    rmSync(`dist/rapier/${name}`);
  }
  const { metafile } = await build({
    entryPoints: ['src/rapier/index.ts'],
    outfile: 'dist/rapier/index.js',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    plugins: [plugin],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** As a dependency, Mediabunny would bring a project global types that clash with TypeScript's own. */
async function bundleTrack() {
  const { metafile } = await build({
    entryPoints: ['src/audio/track.ts'],
    outfile: 'dist/audio/track.js',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** In Node, Draco's own script would ask for the disk, though it is handed its WebAssembly. */
async function bundleDraco() {
  // As a pattern of `external`, "../*" would also match where Draco's script is found.
  const plugin = {
    name: 'own',
    setup({ onResolve }) {
      onResolve({ filter: /^\.\.\// }, () => ({ external: true }));
    },
  };
  const { metafile } = await build({
    entryPoints: ['src/decoders/draco.ts'],
    outfile: 'dist/decoders/draco.js',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    define: { 'globalThis.process': 'undefined' },
    external: ['node:fs'],
    plugins: [plugin],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

rmSync('dist', { recursive: true, force: true });
execFileSync('node_modules/.bin/tsc', { stdio: 'inherit' });
writeLicenses(
  'dist/licenses.txt',
  [...(await bundleRapier()), ...(await bundleTrack()), ...(await bundleDraco())],
  fontLicense,
);
cpSync('../docs', 'dist/docs', { recursive: true, filter: (path) => !path.endsWith('/images') });
const folder = dirname(archive);
const words = ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder];
renameSync(`${folder}/${execFileSync('npm', words, { encoding: 'utf8' }).trim()}`, archive);
