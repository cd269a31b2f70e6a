// Draco meshes, laid out as <seam/assets/mesh_decoders.h> says.
import type { Attribute, DataType, Decoder, DecoderModule, Mesh } from 'draco3d';
import createDecoderModule from 'draco3d/draco_decoder_nodejs.js';
import { unpack } from '../core/packed.js';
import type { Converter } from './converter.js';

const WORD = 4;

const wordsOf = (...words: number[]): Uint8Array => new Uint8Array(Uint32Array.from(words).buffer);

/** Gives what `fill` writes to the module's memory, padded to whole words. */
function copyOut(
  draco: DecoderModule,
  size: number,
  fill: (size: number, at: number) => void,
): Uint8Array {
  const at = draco._malloc(size + 1);
  if (at === 0) {
    throw new Error('out of memory');
  }
  try {
    fill(size, at);
    const bytes = new Uint8Array(Math.ceil(size / WORD) * WORD);
    bytes.set(draco.HEAPU8.subarray(at, at + size));
    return bytes;
  } finally {
    draco._free(at);
  }
}

/** Its componentType in glTF and the size of that; zeros for a type that glTF lacks. */
function componentOf(draco: DecoderModule, attribute: Attribute): readonly [number, number] {
  const components = new Map<DataType, readonly [number, number]>([
    [draco.DT_INT8, [5120, 1]],
    [draco.DT_UINT8, [5121, 1]],
    [draco.DT_INT16, [5122, 2]],
    [draco.DT_UINT16, [5123, 2]],
    [draco.DT_UINT32, [5125, 4]],
    [draco.DT_FLOAT32, [5126, 4]],
  ]);
  return components.get(attribute.data_type()) ?? [0, 0];
}

function* layOut(draco: DecoderModule, decoder: Decoder, mesh: Mesh): Generator<Uint8Array> {
  yield wordsOf(mesh.num_points(), 3 * mesh.num_faces(), mesh.num_attributes());
  yield copyOut(draco, 3 * mesh.num_faces() * WORD, (size, at) => {
    decoder.GetTrianglesUInt32Array(mesh, size, at);
  });
  for (let index = 0; index < mesh.num_attributes(); index++) {
    const attribute = decoder.GetAttribute(mesh, index);
    const [type, componentSize] = componentOf(draco, attribute);
    const width = type === 0 ? 0 : attribute.num_components();
    yield wordsOf(attribute.unique_id(), type, width);
    yield copyOut(draco, mesh.num_points() * width * componentSize, (size, at) => {
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, attribute.data_type(), size, at);
    });
  }
}

export async function loadDraco(): Promise<Converter> {
  const wasmBinary = await unpack(import('../generated/draco.wasm.js'));
  const draco = await createDecoderModule({ wasmBinary });
  return (bytes, emit) => {
    const decoder = new draco.Decoder();
    const mesh = new draco.Mesh();
    try {
      const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
      if (!status.ok()) {
        throw new Error(status.error_msg());
      }
      for (const part of layOut(draco, decoder, mesh)) {
        emit(part);
      }
    } finally {
      draco.destroy(mesh);
      draco.destroy(decoder);
    }
  };
}
