// The audio adapter, on Web Audio.
import type { SoundFile } from './audio/clip.js';
import type { Mix } from './audio/sources.js';
import { Speaker } from './audio/speaker.js';
import type { Tap } from './audio/tap.js';
import type { Pointer } from './exports.js';
import * as abi from './generated/abi.js';
import type { Heap } from './heap.js';
import { Table } from './table.js';

function readMix(heap: Heap, at: Pointer): Mix {
  const { gains, pitch, isPaused } = abi.audioMix;
  return {
    gains: [heap.f32(at + gains + abi.vec2.x), heap.f32(at + gains + abi.vec2.y)],
    pitch: heap.f32(at + pitch),
    isPaused: heap.bool(at + isPaused),
  };
}

function readTap(heap: Heap, at: Pointer): Tap | undefined {
  const hear = heap.exports.__indirect_function_table.get(heap.u32(at + abi.audioTap.hear)) as
    ((user: Pointer, samples: Pointer, frameCount: number, rate: number) => void) | null;
  const user = heap.u32(at + abi.audioTap.user);
  if (!hear) {
    return undefined;
  }
  return (samples, rate) => {
    heap.borrow((blocks) => {
      const copy = blocks.take(samples.byteLength);
      heap.setFloats(copy, samples);
      hear(user, copy, samples.length / 2, rate);
    });
  };
}

/** `readAt` is the address of seam_open_file_read. */
function soundFile(heap: Heap, file: Pointer, size: number, readAt: Pointer): SoundFile {
  const read = heap.exports.__indirect_function_table.get(readAt) as (
    file: Pointer,
    offset: number,
    bytes: Pointer,
    count: number,
  ) => number;
  return {
    size,
    isOpen: true,
    read(start, end) {
      const bytes = heap.borrow((blocks) => {
        const room = blocks.take(end - start);
        return heap.bytes(room, this.isOpen ? read(file, start, room, end - start) : 0).slice();
      });
      if (bytes.length < end - start) {
        throw new Error('the file of a sound has changed, or is closed');
      }
      return bytes;
    },
  };
}

export function audioImports(
  heap: Heap,
  onDispose: (dispose: () => void) => void,
): WebAssembly.ModuleImports {
  const speakers = new Table<Speaker>();
  onDispose(() => {
    speakers.entries().forEach(([, speaker]) => {
      speaker.dispose();
    });
  });
  return {
    create: (_context: Pointer, tap: Pointer, error: Pointer) =>
      heap.attempt(error, () => speakers.add(new Speaker(readTap(heap, tap)))),
    destroy: (self: number) => speakers.take(self)?.dispose(),
    loadClip: (
      self: number,
      clip: number,
      file: Pointer,
      size: number,
      readAt: Pointer,
      keepsFile: Pointer,
      error: Pointer,
    ) =>
      heap.attempt(error, () => {
        speakers.get(self).load(clip, soundFile(heap, file, size, readAt));
        heap.setBool(keepsFile, true);
      }),
    freeClip(self: number, clip: number) {
      speakers.get(self).free(clip);
    },
    play: (
      self: number,
      channel: number,
      clip: number,
      loops: number,
      seconds: number,
      mix: Pointer,
      error: Pointer,
    ) =>
      heap.attempt(error, () => {
        speakers
          .get(self)
          .play(channel, clip, { loops: loops !== 0, seconds, mix: readMix(heap, mix) });
      }),
    stop(self: number, channel: number) {
      speakers.get(self).stop(channel);
    },
    setMix(self: number, channel: number, mix: Pointer) {
      speakers.get(self).setMix(channel, readMix(heap, mix));
    },
    isPlaying: (self: number, channel: number) => speakers.get(self).isPlaying(channel),
  };
}
