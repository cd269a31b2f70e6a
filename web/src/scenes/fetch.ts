// Getting a file's bytes, in a page or in Node.
import { request } from '../download.js';

/** What is used of Node. */
interface NodeModules {
  'node:fs/promises': { readFile(path: string): Promise<Uint8Array> };
  'node:url': {
    pathToFileURL(path: string): { href: string };
    fileURLToPath(url: string): string;
  };
}

/** A test's imitation of the DOM has a `document` too, so that tells nothing. */
const isNode =
  Object.prototype.toString.call(Reflect.get(globalThis, 'process')) === '[object process]';

/** A bundler for the web leaves alone an import whose name it cannot see. */
const importNode = <Name extends keyof NodeModules>(name: Name): Promise<NodeModules[Name]> =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ name) as Promise<NodeModules[Name]>;

/** In a page, paths are those of the document. In Node, they are in a folder of the disk. */
export async function folderOf(assets: string | URL = './'): Promise<URL> {
  const folder = String(assets).replace(/([^/])$/, '$1/');
  const isPath = !/^(file|https?):/.test(folder);
  return isNode && isPath
    ? new URL((await importNode('node:url')).pathToFileURL(folder).href)
    : new URL(folder, isPath ? document.baseURI : undefined);
}

export async function fetchBytes(url: URL): Promise<Uint8Array> {
  if (isNode && url.protocol === 'file:') {
    const path = (await importNode('node:url')).fileURLToPath(url.href);
    return (await importNode('node:fs/promises')).readFile(path);
  }
  const response = await request(url);
  // A development server answers for a missing file with the page itself.
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  if (isPage && !/\.html?$/.test(url.pathname)) {
    throw new Error(
      `${url.href} is not found, and the server sent a page in its place; with Vite, it belongs in public/`,
    );
  }
  return new Uint8Array(await response.arrayBuffer());
}
