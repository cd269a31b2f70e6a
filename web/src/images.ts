// WebP. The browser decodes only in its own time and C cannot wait, so every WebP image in the
// site's files, also inside a model, is decoded before the game starts.
import type { Pointer } from './exports.js';
import * as abi from './generated/abi.js';
import type { Heap } from './heap.js';

export interface DecodedImage {
  encoded: Uint8Array;
  width: number;
  height: number;
  pixels: Uint8Array;
}

const RIFF_HEADER_SIZE = 8;

const spells = (bytes: Uint8Array, at: number, word: string): boolean =>
  String.fromCharCode(...bytes.subarray(at, at + word.length)) === word;

/** The WebP file that starts at `at`, if one does. */
function webpAt(bytes: Uint8Array, at: number): Uint8Array | undefined {
  if (!spells(bytes, at, 'RIFF') || !spells(bytes, at + RIFF_HEADER_SIZE, 'WEBP')) {
    return undefined;
  }
  const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(at + 4, true);
  return bytes.subarray(at, at + RIFF_HEADER_SIZE + size);
}

function* findWebps(path: string, bytes: Uint8Array): Generator<Uint8Array> {
  const firstByte = 'R'.charCodeAt(0);
  for (let at = bytes.indexOf(firstByte); at >= 0; at = bytes.indexOf(firstByte, at + 1)) {
    const found =
      bytes[at + RIFF_HEADER_SIZE] === 'W'.charCodeAt(0) ? webpAt(bytes, at) : undefined;
    if (found) {
      yield found;
    }
  }
  const text = /\.gltf$/i.test(path) ? new TextDecoder().decode(bytes) : '';
  for (const [, base64] of text.matchAll(/data:image\/webp;base64,([\w+/]+)/g)) {
    yield Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  }
}

/** Through WebGL, since a 2D canvas would multiply the alpha in and lose the colour under it. */
async function decode(gl: WebGL2RenderingContext, encoded: Uint8Array): Promise<DecodedImage> {
  const bitmap = await createImageBitmap(new Blob([encoded.slice()]), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
  const { width, height } = bitmap;
  const pixels = new Uint8Array(4 * width * height);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.deleteTexture(texture);
  bitmap.close();
  return { encoded, width, height, pixels };
}

/** One that is broken is left out, and the game then reports it by its file. */
export async function decodeImages(files: Map<string, Uint8Array>): Promise<DecodedImage[]> {
  const found = [...files].flatMap(([path, bytes]) => [...findWebps(path, bytes)]);
  const gl = found.length > 0 ? document.createElement('canvas').getContext('webgl2') : null;
  if (!gl) {
    return [];
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  const results = await Promise.allSettled(found.map((encoded) => decode(gl, encoded)));
  return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}

export function imageImports(heap: Heap, images: DecodedImage[]): WebAssembly.ModuleImports {
  function find(data: Pointer, size: number): DecodedImage | undefined {
    const bytes = webpAt(heap.bytes(data, size), 0);
    return images.find(
      ({ encoded }) =>
        encoded.length === bytes?.length && encoded.every((byte, at) => byte === bytes[at]),
    );
  }
  return {
    measure(_user: Pointer, data: Pointer, size: number, width: Pointer, height: Pointer) {
      const image = find(data, size);
      heap.setU32(width, image?.width ?? 0);
      heap.setU32(height, image?.height ?? 0);
      return image !== undefined;
    },
    decode(_user: Pointer, data: Pointer, size: number, image: Pointer) {
      const pixels = find(data, size)?.pixels ?? [];
      heap.bytes(heap.u32(image + abi.image.pixels), pixels.length).set(pixels);
      return true;
    },
  };
}
