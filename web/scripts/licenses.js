import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** draco3d is under the Apache License and ships no copy. TypeScript's is the bare text. */
const APACHE = 'node_modules/typescript/LICENSE.txt';

function licensesOf(inputs) {
  // esbuild lists a file that a package leaves out for browsers too, under this prefix.
  const bundled = inputs.filter((path) => !path.startsWith('(disabled):'));
  const packages = bundled.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  return [...new Set(packages.filter(Boolean))].sort().flatMap((root) => {
    const name = root.replace(/.*node_modules\//, '');
    const own = readdirSync(root).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const files = name === 'draco3d' ? [APACHE] : own.map((file) => `${root}/${file}`);
    return files.map((file) => [name, file]);
  });
}

/** Writes the licences of Seam, of the font, and of each package that has a file among `inputs`. */
export function writeLicenses(path, inputs, fontLicense) {
  const font = fontLicense ? [['font.ttf', fontLicense]] : [];
  const texts = [['Seam', '../LICENSE'], ...licensesOf(inputs), ...font].map(
    ([name, file]) => `==== ${name} ====\n\n${readFileSync(file, 'utf8')}`,
  );
  writeFileSync(path, texts.join('\n'));
}
