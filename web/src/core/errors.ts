// What the package throws.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';

const CODES = {
  memory: abi.ERROR_MEMORY,
  argument: abi.ERROR_ARGUMENT,
  stale: abi.ERROR_STALE,
  notFound: abi.ERROR_NOT_FOUND,
  duplicate: abi.ERROR_DUPLICATE,
  limit: abi.ERROR_LIMIT,
  io: abi.ERROR_IO,
  format: abi.ERROR_FORMAT,
  version: abi.ERROR_VERSION,
  unavailable: abi.ERROR_UNAVAILABLE,
  pending: abi.ERROR_PENDING,
};

export type ErrorCode = keyof typeof CODES | 'other';

/** Where in a file the cause lies. A line of 0 is none. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export const codeOf = (number: number): ErrorCode =>
  (Object.keys(CODES) as (keyof typeof CODES)[]).find((code) => CODES[code] === number) ?? 'other';

export function withPlace(message: string, place?: Place): string {
  const position = place?.line ? `:${place.line}:${place.column}` : '';
  return place?.file ? `${place.file}${position}: ${message}` : message;
}

export class SeamError extends Error {
  override name = 'SeamError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly place?: Place,
  ) {
    super(withPlace(message, place));
  }
}

/** Reads a seam_error. */
export function readError(heap: Heap, at: Pointer): SeamError {
  const file = heap.text(at + abi.error.file);
  return new SeamError(
    codeOf(heap.u32(at + abi.error.code)),
    heap.text(at + abi.error.message),
    file
      ? { file, line: heap.u32(at + abi.error.line), column: heap.u32(at + abi.error.column) }
      : undefined,
  );
}
