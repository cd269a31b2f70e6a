// usage: runtime.js FOLDER [FONT_LICENSE]
// Writes the page that plays a site, its scripts, and the licences of all that is in them.
import { copyFileSync } from 'node:fs';
import { bundle } from './bundle.js';
import { writeLicenses } from './licenses.js';

const [folder, fontLicense] = process.argv.slice(2);

writeLicenses(`${folder}/licenses.txt`, await bundle(['src/page.ts'], folder), fontLicense);
copyFileSync('src/index.html', `${folder}/index.html`);
