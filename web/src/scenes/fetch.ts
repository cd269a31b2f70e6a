// Getting a file's bytes, in a page or in Node.
import { request } from '../download.js';

/** What is used of Node, which is not there in a page. */
interface NodeProcess {
  cwd(): string;
  getBuiltinModule(name: 'node:fs/promises'): { readFile(url: string): Promise<Uint8Array> };
  getBuiltinModule(name: 'node:url'): {
    pathToFileURL(path: string): { href: string };
    fileURLToPath(url: string): string;
  };
}

const given = (globalThis as { process?: Partial<NodeProcess> }).process;
const node = given?.getBuiltinModule && (given as NodeProcess);

/** In a page, paths are those of the document. In Node, they are in a folder of the disk. */
export function foldersOf(assets: string | URL = './'): { base: URL; root: URL } {
  const folder = String(assets).replace(/([^/])$/, '$1/');
  const isPath = !/^(file|https?):/.test(folder);
  const base =
    node && isPath
      ? new URL(node.getBuiltinModule('node:url').pathToFileURL(folder).href)
      : new URL(folder, isPath ? document.baseURI : undefined);
  return { base, root: base.protocol === 'file:' ? base : new URL('/', base) };
}

export async function fetchBytes(url: URL): Promise<Uint8Array> {
  if (node && url.protocol === 'file:') {
    const path = node.getBuiltinModule('node:url').fileURLToPath(url.href);
    return node.getBuiltinModule('node:fs/promises').readFile(path);
  }
  const response = await request(url);
  // A development server answers for a missing file with the page itself.
  if (
    response.headers.get('content-type')?.startsWith('text/html') &&
    !/\.html?$/.test(url.pathname)
  ) {
    throw new Error(`${url.href} cannot be fetched: the server sent a page in its place`);
  }
  return new Uint8Array(await response.arrayBuffer());
}
