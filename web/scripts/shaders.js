// Writes src/generated/shaders.ts: the text of each file in ../shaders, without its comments.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

const folder = '../shaders';

function constantOf(file) {
  const name = basename(file, '.glsl').toUpperCase();
  const code = readFileSync(`${folder}/${file}`, 'utf8').replace(/\/\/.*/g, '');
  return `export const ${name}: string = ${JSON.stringify(code.replace(/\s*\n\s*/g, '\n'))};`;
}

const files = readdirSync(folder).filter((file) => /^\w+\.glsl$/.test(file));
mkdirSync('src/generated', { recursive: true });
const heading = '// Written by scripts/shaders.js from the files in shaders/.';
writeFileSync('src/generated/shaders.ts', [heading, ...files.map(constantOf), ''].join('\n'));
