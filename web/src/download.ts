// Fetching a file, with its progress.
import type { Progress } from './progress.js';

const USUAL_SIZE = 100_000;

export async function request(url: URL): Promise<Response> {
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
