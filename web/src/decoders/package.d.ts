// What the published types of draco3d leave out.

declare module 'draco3d/draco_decoder_nodejs.js' {
  import type { DecoderModule } from 'draco3d';

  export default function create(options: { wasmBinary: Uint8Array }): Promise<DecoderModule>;

  module 'draco3d' {
    interface Attribute {
      data_type(): DataType;
      unique_id(): number;
    }
    interface Decoder {
      DecodeArrayToMesh(bytes: Uint8Array, size: number, mesh: Mesh): Status;
    }
  }
}
