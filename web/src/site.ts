// Fetches a site: site.json, and then the program, the font and every file that it lists.
import { messageOf } from './heap.js';
import type { Progress } from './progress.js';

export interface Site {
  url: URL;
  arguments: string[];
  module: WebAssembly.Module;
  files: Map<string, Uint8Array>;
  /** Why each listed file that is not among them could not be fetched. */
  failures: Map<string, string>;
}

interface Listing {
  arguments: string[];
  files: string[];
}

const USUAL_SIZE = 100_000;

async function request(url: URL): Promise<Response> {
  const response = await fetch(url).catch(() => {
    const hint = url.protocol === 'file:' ? '; a site must be served over HTTP' : '';
    throw new Error(`${url.href} cannot be fetched${hint}`);
  });
  if (!response.ok) {
    throw new Error(`${url.href} cannot be fetched: ${response.status} ${response.statusText}`);
  }
  return response;
}

/** In the progress it is that part, and counts for that size until its server tells its own. */
export async function download(
  url: URL,
  progress: Progress,
  { part, size } = { part: url.href, size: USUAL_SIZE },
): Promise<Uint8Array<ArrayBuffer>> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      progress.receive(part, chunk.length);
      stream.enqueue(chunk);
    },
  });
  progress.expect(part, size);
  try {
    const response = await request(url);
    progress.expect(part, Number(response.headers.get('content-length') ?? size));
    const body = new Response(response.body?.pipeThrough(counter));
    const bytes = await body.arrayBuffer().catch(() => {
      throw new Error(`${url.href} cannot be fetched: the download broke off`);
    });
    return new Uint8Array(bytes);
  } finally {
    progress.expect(part, 0);
  }
}

/** A listed file that fails to arrive is left out, and the game treats it as any missing file. */
export async function fetchSite(folder: string, progress: Progress): Promise<Site> {
  const url = new URL(folder.replace(/([^/])$/, '$1/'), document.baseURI);
  const listing = (await (await request(new URL('site.json', url))).json()) as Listing;
  const files = new Map<string, Uint8Array>();
  const failures = new Map<string, string>();
  const fetchListed = async (path: string): Promise<void> => {
    const place = `files/${path.split('/').map(encodeURIComponent).join('/')}`;
    try {
      files.set(path, await download(new URL(place, url), progress));
    } catch (thrown) {
      failures.set(path, messageOf(thrown));
      console.warn(`warning: ${messageOf(thrown)}`);
    }
  };
  const [program, font] = await Promise.all([
    download(new URL('game.wasm', url), progress),
    download(new URL('font.ttf', url), progress),
    ...listing.files.map(fetchListed),
  ]);
  files.set('font.ttf', files.get('font.ttf') ?? font);
  const module = await WebAssembly.compile(program);
  return { url, arguments: listing.arguments, module, files, failures };
}

/** Whether any JSON file names a component of physics, in any letter case and in UTF-8 or UTF-16. */
export function hasPhysics(site: Site): boolean {
  return [...site.files].some(
    ([path, bytes]) =>
      /\.jsonc?$/i.test(path) &&
      /"(physics|character|joint)"/i.test(new TextDecoder().decode(bytes).replaceAll('\0', '')),
  );
}
