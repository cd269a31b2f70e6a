/** A seam_converter, which gives its result in parts. `emit` throws once they pass the limit. */
export type Converter = (bytes: Uint8Array, emit: (part: Uint8Array) => void) => void;
