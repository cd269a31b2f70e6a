// Fetches a site: site.json, and then the program, the font and every file that it lists.

export interface Site {
  url: URL;
  arguments: string[];
  module: WebAssembly.Module;
  files: Map<string, Uint8Array>;
}

interface Listing {
  arguments: string[];
  files: string[];
}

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

async function download(
  url: URL,
  onProgress: (share: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const response = await request(url);
  const expected = Number(response.headers.get('content-length') ?? Infinity);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      received += chunk.length;
      onProgress(Math.min(received / expected, 1));
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  onProgress(1);
  return new Uint8Array(bytes);
}

/** `onProgress` gets the share that has arrived, each file counting alike. */
export async function fetchSite(
  folder: string,
  onProgress: (share: number) => void,
): Promise<Site> {
  const url = new URL(folder.replace(/([^/])$/, '$1/'), document.baseURI);
  const listing = (await (await request(new URL('site.json', url))).json()) as Listing;
  const places = listing.files.map(
    (path) => `files/${path.split('/').map(encodeURIComponent).join('/')}`,
  );
  const wanted = ['game.wasm', 'font.ttf', ...places];
  const shares = wanted.map(() => 0);
  const [program, ...contents] = await Promise.all(
    wanted.map((place, index) =>
      download(new URL(place, url), (share) => {
        shares[index] = share;
        onProgress(shares.reduce((sum, each) => sum + each) / shares.length);
      }),
    ),
  );
  const files = new Map(
    ['font.ttf', ...listing.files].map((path, index) => [path, contents[index]]),
  );
  return { url, arguments: listing.arguments, module: await WebAssembly.compile(program), files };
}

/** Whether any JSON file names the component Physics, in any letter case and in UTF-8 or UTF-16. */
export function hasPhysics(site: Site): boolean {
  return [...site.files].some(
    ([path, bytes]) =>
      /\.jsonc?$/i.test(path) &&
      /"physics"/i.test(new TextDecoder().decode(bytes).replaceAll('\0', '')),
  );
}
