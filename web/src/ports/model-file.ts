import { readError, SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Marshal } from './marshal.js';

/** A glTF file, of which `createModel` makes any number of models. It lasts as long as its game. */
export class ModelFile {
  /** The seconds that each clip lasts, by its name. */
  readonly clips: ReadonlyMap<string, number>;
  readonly bones: readonly string[];
  readonly sceneCount: number;
  readonly #owner: Marshal;
  readonly #at: Pointer;

  private constructor(owner: Marshal, at: Pointer) {
    const { c, heap } = owner.core;
    const listed = (nth: (index: number) => Pointer): Pointer[] => {
      const names: Pointer[] = [];
      for (let name = nth(0); name !== 0; name = nth(names.length)) {
        names.push(name);
      }
      return names;
    };
    const clips = listed((index) => c.modelFileClip(at, index));
    this.clips = new Map(clips.map((name) => [heap.text(name), c.modelFileClipSeconds(at, name)]));
    this.bones = listed((index) => c.modelFileBone(at, index)).map((name) => heap.text(name));
    this.sceneCount = c.modelFileSceneCount(at);
    this.#owner = owner;
    this.#at = at;
  }

  /** @internal Reads one that has been fetched. */
  static open(owner: Marshal, location: string): ModelFile {
    const { core, world } = owner;
    const { c, heap, scratch } = core;
    const layout = abi.modelFileDesc;
    const desc = scratch.take(layout.SIZE);
    heap.setU32(desc + layout.location, scratch.text(location));
    heap.copy(desc + layout.context, c.worldContext(world.at), abi.context.SIZE);
    c.pageDescribeFiles(desc + layout.files);
    c.webImageDecoder(desc + layout.imageDecoder);
    c.webMeshDecoders(desc + layout.meshDecoders);
    const at = core.finish(c.modelFileOpen(desc, 0));
    if (c.modelFileWait(at) !== abi.LOAD_READY) {
      const error = readError(heap, c.modelFileError(at));
      c.modelFileClose(at);
      throw core.finish(error);
    }
    return core.finish(new ModelFile(owner, at));
  }

  /** @internal */
  addressIn(owner: Marshal, label: string): Pointer {
    if (owner !== this.#owner) {
      throw new SeamError('argument', `${label} belongs to another game`);
    }
    return this.#at;
  }
}
