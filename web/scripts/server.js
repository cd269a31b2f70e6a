import { readFile, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, extname, join, normalize } from 'node:path';

const types = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

async function answer(folder, request, response) {
  try {
    const { pathname, search } = new URL(`http://site${request.url}`);
    // Normalising a path that starts at the root drops each ".." that would leave the folder.
    const path = normalize(decodeURIComponent(pathname));
    const file = join(folder, path.endsWith('/') ? `${path}index.html` : path);
    // A page finds its scripts from its folder's last slash.
    if (!path.endsWith('/') && (await stat(file)).isDirectory()) {
      response.writeHead(302, { location: `./${basename(pathname)}/${search}` }).end();
      return;
    }
    const body = await readFile(file);
    response.writeHead(200, {
      'content-type': types[extname(file)] ?? 'application/octet-stream',
      'content-length': body.length,
    });
    response.end(body);
  } catch {
    response.writeHead(404).end('Not found');
  }
}

/** Serves a folder to this machine alone. Port 0 is any free one. */
export function serve(folder, port) {
  const server = createServer((request, response) => answer(folder, request, response));
  return new Promise((resolve, reject) => {
    server.on('error', reject);
    server.listen(port, '127.0.0.1', () =>
      resolve({ server, url: `http://127.0.0.1:${server.address().port}/` }),
    );
  });
}
