// usage: pages.js SOURCE FOLDER
// Copies the pages and style sheets of a folder, and bundles the script that each page names.
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { bundle } from './bundle.js';

const [source, folder] = process.argv.slice(2);
const names = readdirSync(source).filter((name) => /\.(html|css)$/.test(name));
const scripts = names.flatMap(
  (name) => /src="scripts\/(.+)\.js"/.exec(readFileSync(`${source}/${name}`, 'utf8'))?.[1] ?? [],
);

await bundle(
  scripts.map((script) => `${source}/${script}.ts`),
  folder,
);
for (const name of names) {
  copyFileSync(`${source}/${name}`, `${folder}/${name}`);
}
