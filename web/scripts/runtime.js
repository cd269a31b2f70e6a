// usage: runtime.js FOLDER
// Writes the page that plays a site, and its scripts.
import { copyFileSync } from 'node:fs';
import { bundle } from './bundle.js';

await bundle(['src/page.ts'], process.argv[2]);
copyFileSync('src/index.html', `${process.argv[2]}/index.html`);
