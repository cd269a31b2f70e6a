// usage: embed.js FILE NAME
// Writes src/generated/NAME.ts, which holds the file for `unpack` of src/core/packed.ts.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { writeGenerated } from './generated.js';

const [file, name] = process.argv.slice(2);
const text = gzipSync(readFileSync(file), { level: 9 }).toString('base64');
writeGenerated(`src/generated/${name}.ts`, 'embed.js', [`export default '${text}' as string;`]);
