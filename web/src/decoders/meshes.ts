// The decoders of compressed models. C cannot wait, so each is fetched as soon as a file arrives
// that names it. They keep nothing between calls, and all games share them.
import { shared } from '../core/packed.js';
import { messageOf } from '../heap.js';

class LazyDecoder<Decoder> {
  private readonly load: () => Promise<Decoder>;
  private decoder?: Decoder;
  private failure = 'the file does not name it as an extension';

  constructor(
    private readonly extension: RegExp,
    load: () => Promise<Decoder>,
  ) {
    this.load = shared(load);
  }

  /** It never fails. Whoever needs the decoder is told why, and says whose file that was. */
  async prepareFor(json: string): Promise<void> {
    try {
      this.decoder = this.extension.test(json) ? await this.load() : this.decoder;
    } catch (thrown) {
      this.failure = messageOf(thrown);
    }
  }

  get(): Decoder {
    if (!this.decoder) {
      throw new Error(`its decoder was not fetched: ${this.failure}`);
    }
    return this.decoder;
  }
}

export const draco = new LazyDecoder(/"KHR_draco_mesh_compression"/, async () =>
  (await import('./draco.js')).loadDraco(),
);

export const meshopt = new LazyDecoder(/"(EXT|KHR)_meshopt_compression"/, async () => {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
});

/** Where a GLB file has the size of its JSON, and the JSON itself. */
const JSON_SIZE_AT = 12;
const JSON_AT = 20;

/** The JSON of what may be a model, whatever the file is called; otherwise nothing. */
function jsonOf(bytes: Uint8Array): string {
  const decoder = new TextDecoder();
  const start = decoder.decode(bytes.subarray(0, JSON_AT));
  if (start.startsWith('glTF') && bytes.length > JSON_AT) {
    const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(JSON_SIZE_AT, true);
    return decoder.decode(bytes.subarray(JSON_AT, JSON_AT + size));
  }
  return /^\s*(\{|$)/.test(start) ? decoder.decode(bytes) : '';
}

/** Fetches the decoders that these files need. */
export async function prepareMeshDecoders(files: Iterable<Uint8Array>): Promise<void> {
  await Promise.all(
    [...files].map(jsonOf).flatMap((json) => [draco.prepareFor(json), meshopt.prepareFor(json)]),
  );
}
