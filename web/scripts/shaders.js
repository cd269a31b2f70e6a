// Writes src/generated/shaders.ts: the text of each file in ../shaders, without its comments.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { writeGenerated } from './generated.js';

const folder = '../shaders';

function constantOf(file) {
  const name = basename(file, '.glsl').toUpperCase();
  const code = readFileSync(`${folder}/${file}`, 'utf8').replace(/\/\/.*/g, '');
  return `export const ${name}: string = ${JSON.stringify(code.replace(/\s*\n\s*/g, '\n'))};`;
}

const files = readdirSync(folder).filter((file) => /^\w+\.glsl$/.test(file));
writeGenerated('src/generated/shaders.ts', 'shaders.js', files.map(constantOf));
