// The imports of adapters/web/decoders.c.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import type { Converter } from './converter.js';
import { readXml, unpackZstd } from './maps.js';
import { draco, meshopt } from './meshes.js';

/** In the order of their enums in C. */
const MESHOPT_MODES = ['ATTRIBUTES', 'TRIANGLES', 'INDICES'];
const MESHOPT_FILTERS = ['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'];

function decodeMeshopt(heap: Heap, view: Pointer, bytes: Pointer): void {
  const read = (member: keyof typeof abi.meshoptView): number =>
    heap.u32(view + abi.meshoptView[member]);
  meshopt
    .get()
    .decodeGltfBuffer(
      heap.bytes(bytes, read('count') * read('stride')),
      read('count'),
      read('stride'),
      heap.bytes(read('data'), read('size')),
      MESHOPT_MODES[read('mode')],
      MESHOPT_FILTERS[read('filter')],
    );
}

export function decoderImports(heap: Heap): WebAssembly.ModuleImports {
  let parts: Uint8Array[] = [];

  const importOf =
    (convert: Converter) =>
    (data: Pointer, size: number, limit: number, resultSize: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        let total = 0;
        parts = [];
        convert(heap.bytes(data, size).slice(), (part) => {
          total += part.length;
          if (total > limit) {
            throw new Error(`the result passes the limit of ${String(limit)} bytes`);
          }
          parts.push(part);
        });
        heap.setU32(resultSize, total);
      });

  return {
    readXml: importOf(readXml),
    unpackZstd: importOf(unpackZstd),
    decodeDraco: importOf((bytes, emit) => {
      draco.get()(bytes, emit);
    }),
    decodeMeshopt: (_user: Pointer, view: Pointer, bytes: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        decodeMeshopt(heap, view, bytes);
      }),
    take(bytes: Pointer) {
      let next = bytes;
      for (const part of bytes === 0 ? [] : parts) {
        heap.bytes(next, part.length).set(part);
        next += part.length;
      }
      parts = [];
    },
  };
}
