// usage: serve.js FOLDER PORT
import { serve } from './server.js';

const { url } = await serve(process.argv[2], Number(process.argv[3]));
console.log(`Serving ${url}  Ctrl+C stops.`);
