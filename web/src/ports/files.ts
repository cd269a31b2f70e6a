// Images and sounds that a game's own code asks for.
import { readError, SeamError } from '../core/errors.js';
import * as abi from '../generated/abi.js';
import type { Marshal } from './marshal.js';

export interface Pixels {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Names the file in what went wrong with its contents. */
export function inFile(thrown: unknown, file: string): unknown {
  return thrown instanceof SeamError && !thrown.place
    ? new SeamError(thrown.code, thrown.message, { file, line: 0, column: 0 })
    : thrown;
}

/** Fetches a file, with all that a model names, and gives it to `use` with the engine's name for it. */
export async function useFile<Result>(
  { assets }: Marshal,
  source: string | URL,
  isModel: boolean,
  use: (bytes: Uint8Array, location: string) => Result,
): Promise<Result> {
  const location = assets.locationOf(source);
  assets.allow(location);
  await assets.load(location, isModel ? [abi.ASSET_MODEL] : []);
  // What the engine has asked for too is held back until it has been told.
  if (isModel || !assets.get(location)) {
    await assets.settled();
  }
  try {
    const bytes = assets.get(location);
    if (!bytes) {
      throw new SeamError('io', assets.ask(location) ?? 'it has not arrived');
    }
    return use(bytes, location);
  } catch (thrown) {
    throw inFile(thrown, location);
  }
}

function decode({ core }: Marshal, bytes: Uint8Array): Pixels {
  const { c, heap, scratch } = core;
  const data = scratch.take(bytes.length);
  const decoder = scratch.take(abi.imageDecoder.SIZE);
  const allocator = scratch.take(abi.allocator.SIZE);
  const image = scratch.take(abi.image.SIZE);
  const error = scratch.take(abi.error.SIZE);
  heap.bytes(data, bytes.length).set(bytes);
  c.webImageDecoder(decoder);
  if (!c.imageDecode(data, bytes.length, decoder, allocator, image, error)) {
    throw core.finish(readError(heap, error));
  }
  const [width, height] = [heap.u32(image + abi.image.width), heap.u32(image + abi.image.height)];
  const pixels = heap.bytes(heap.u32(image + abi.image.pixels), 4 * width * height).slice();
  c.imageRelease(image, allocator);
  return core.finish({ width, height, pixels });
}

export const useImage = <Result>(
  marshal: Marshal,
  source: string | URL,
  use: (image: Pixels) => Result,
): Promise<Result> => useFile(marshal, source, false, (bytes) => use(decode(marshal, bytes)));
