// Fetches a site: site.json, and then the program, the font and every file that it lists.
import { download, request } from '../download.js';
import { normalize, type FileSource } from '../files.js';
import { messageOf } from '../heap.js';
import type { Progress } from '../progress.js';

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

/** The working folder is the site's root, and ".." stops there. */
export function sourceOf({ url, files, failures }: Site): FileSource {
  return {
    path: url.pathname,
    get: (path) => files.get(normalize(path)),
    set: (path, bytes) =>
      bytes ? files.set(normalize(path), bytes) : files.delete(normalize(path)),
    ask: (path) => failures.get(normalize(path)) ?? 'there is no such file',
  };
}

/** Whether any JSON file names a component of physics, in any letter case and in UTF-8 or UTF-16. */
export function hasPhysics(site: Site): boolean {
  return [...site.files].some(
    ([path, bytes]) =>
      /\.jsonc?$/i.test(path) &&
      /"(physics|character|joint)"/i.test(new TextDecoder().decode(bytes).replaceAll('\0', '')),
  );
}
