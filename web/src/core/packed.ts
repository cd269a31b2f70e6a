// WebAssembly travels inside a script, compressed, since that is the one kind of file which
// Node, every test runner and every bundler find with no configuration.

/** What scripts/embed.js writes. */
type Embedded = Promise<{ default: string }>;

export async function unpack(embedded: Embedded): Promise<Uint8Array<ArrayBuffer>> {
  const packed = Uint8Array.from(atob((await embedded).default), (letter) => letter.charCodeAt(0));
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** Keeps what `load` gives for all games. After a failure, the next game tries again. */
export function shared<Result>(load: () => Promise<Result>): () => Promise<Result> {
  let loading: Promise<Result> | undefined;
  return () =>
    (loading ??= load().catch((thrown: unknown) => {
      loading = undefined;
      throw thrown;
    }));
}
