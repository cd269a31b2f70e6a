import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

function licensesOf(inputs) {
  // esbuild lists a file that a package leaves out for browsers too, under this prefix.
  const bundled = inputs.filter((path) => !path.startsWith('(disabled):'));
  const packages = bundled.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  return [...new Set(packages.filter(Boolean))].sort().flatMap((root) =>
    readdirSync(root)
      .filter((name) => /^(licen[cs]e|notice)/i.test(name))
      .map((name) => [root.replace(/.*node_modules\//, ''), `${root}/${name}`]),
  );
}

/** Writes the licences of Seam, of the font, and of each package that has a file among `inputs`. */
export function writeLicenses(path, inputs, fontLicense) {
  const font = fontLicense ? [['font.ttf', fontLicense]] : [];
  const texts = [['Seam', '../LICENSE'], ...licensesOf(inputs), ...font].map(
    ([name, file]) => `==== ${name} ====\n\n${readFileSync(file, 'utf8')}`,
  );
  writeFileSync(path, texts.join('\n'));
}
