// The little of WASI that the C library needs here: clocks, an empty environment, standard output and standard error.
import type { Clock } from './clock.js';
import type { Pointer } from './exports.js';
import { POINTER_SIZE, type Heap } from './heap.js';

const BAD_DESCRIPTOR = 8;
const NOT_IMPLEMENTED = 52;
const REAL_TIME_CLOCK = 0;

export type Printer = (line: string) => void;

/** Turns bytes as they come into whole lines. */
function lineWriter(print: Printer): (bytes: Uint8Array) => void {
  const decoder = new TextDecoder();
  let unfinished = '';
  return (bytes) => {
    const lines = (unfinished + decoder.decode(bytes, { stream: true })).split('\n');
    unfinished = lines.pop() ?? '';
    lines.forEach((line) => {
      print(line);
    });
  };
}

export function wasiImports(
  heap: Heap,
  monotonic: Clock,
  output: Printer,
  errors: Printer,
): WebAssembly.ModuleImports {
  const writeOutput = lineWriter(output);
  const writeErrors = lineWriter(errors);
  const given: WebAssembly.ModuleImports = {
    fd_write(descriptor: number, pieces: Pointer, count: number, written: Pointer) {
      const parts = heap.list(pieces, count, 2 * POINTER_SIZE, (piece) =>
        heap.bytes(heap.u32(piece), heap.u32(piece + POINTER_SIZE)),
      );
      parts.forEach(descriptor === 1 ? writeOutput : writeErrors);
      heap.setU32(
        written,
        parts.reduce((sum, part) => sum + part.length, 0),
      );
      return 0;
    },
    // Standard output counts as a terminal, so that it is flushed after each line.
    fd_fdstat_get(_descriptor: number, status: Pointer) {
      const [statusSize, characterDevice] = [24, 2];
      heap.bytes(status, statusSize).fill(0)[0] = characterDevice;
      return 0;
    },
    clock_time_get(clock: number, _precision: bigint, time: Pointer) {
      const milliseconds = clock === REAL_TIME_CLOCK ? Date.now() : monotonic.read();
      heap.view.setBigUint64(time, BigInt(Math.round(milliseconds * 1e6)), true);
      return 0;
    },
    environ_sizes_get(count: Pointer, size: Pointer) {
      heap.setU32(count, 0);
      heap.setU32(size, 0);
      return 0;
    },
    environ_get: () => 0,
    fd_prestat_get: () => BAD_DESCRIPTOR,
    proc_exit(status: number) {
      throw new Error(`the game exited with status ${status}`);
    },
  };
  return new Proxy(given, { get: (known, name: string) => known[name] ?? (() => NOT_IMPLEMENTED) });
}
