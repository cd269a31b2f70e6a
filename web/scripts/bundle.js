import { build } from 'esbuild';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';

/**
 * Each engine lands in chunks of its own, which a page fetches only when it needs them.
 * Gives the paths of the files that went in.
 */
export async function bundle(entryPoints, folder) {
  const outdir = `${folder}/scripts`;
  const engines = ['three', 'babylon', 'pixi', 'rapier', 'mock', 'testing'].map((name) => [
    `seam-web/${name}`,
    resolve(`src/${name}/index.ts`),
  ]);
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    chunkNames: '[name]-[hash]',
    loader: { '.wasm': 'file' },
    alias: { ...Object.fromEntries(engines), 'seam-web': resolve('src/index.ts') },
    nodePaths: [resolve('node_modules')],
    // Draco's script names it, for when it runs in Node.
    external: ['node:fs'],
    logLevel: 'warning',
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
