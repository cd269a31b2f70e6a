// usage: runtime.js FOLDER [FONT_LICENSE]
// Writes the page that plays a site, its scripts, and the licences of all that is in them.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { bundle } from './bundle.js';

const [folder, fontLicense] = process.argv.slice(2);

function licensesOf(inputs) {
  const packages = inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  return [...new Set(packages.filter(Boolean))].sort().flatMap((root) =>
    readdirSync(root)
      .filter((name) => /^(licen[cs]e|notice)/i.test(name))
      .map((name) => [root.replace(/.*node_modules\//, ''), `${root}/${name}`]),
  );
}

const licenses = [['Seam', '../LICENSE'], ...licensesOf(await bundle(['src/page.ts'], folder))];
if (fontLicense) {
  licenses.push(['font.ttf', fontLicense]);
}
const texts = licenses.map(([name, path]) => `==== ${name} ====\n\n${readFileSync(path, 'utf8')}`);
writeFileSync(`${folder}/licenses.txt`, texts.join('\n'));
copyFileSync('src/index.html', `${folder}/index.html`);
