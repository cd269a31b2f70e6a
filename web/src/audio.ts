// The audio adapter, on Web Audio.
import type { Pointer } from './exports.js';
import type { Heap } from './heap.js';
import { optional } from './optional.js';
import { Table } from './table.js';

/** A source, with a gain for each ear. */
class Voice {
  isPlaying = true;
  /** Seconds into its clip. It is read when the clip arrives, which is never at once. */
  offset = 0;
  private readonly source: AudioBufferSourceNode;
  private readonly ears: GainNode[];
  private readonly output: ChannelMergerNode;

  constructor(context: AudioContext, clip: Promise<AudioBuffer | undefined>, loop: boolean) {
    this.source = new AudioBufferSourceNode(context, { loop });
    this.output = new ChannelMergerNode(context, { numberOfInputs: 2 });
    const stereo = new GainNode(context, { channelCount: 2, channelCountMode: 'explicit' });
    const splitter = this.source
      .connect(stereo)
      .connect(new ChannelSplitterNode(context, { numberOfOutputs: 2 }));
    this.ears = [new GainNode(context), new GainNode(context)];
    this.ears.forEach((gain, ear) => splitter.connect(gain, ear).connect(this.output, 0, ear));
    this.output.connect(context.destination);
    this.source.onended = () => {
      this.stop();
    };
    void clip.then((buffer) => {
      this.begin(buffer);
    });
  }

  private begin(buffer: AudioBuffer | undefined): void {
    if (buffer && this.isPlaying && (this.source.loop || this.offset < buffer.duration)) {
      this.source.buffer = buffer;
      this.source.start(0, this.offset % buffer.duration || 0);
    } else {
      this.stop();
    }
  }

  setGains(gains: Float32Array): void {
    this.ears.forEach((ear, index) => (ear.gain.value = gains[index]));
  }

  stop(): void {
    if (this.isPlaying && this.source.buffer) {
      this.source.stop();
    }
    this.isPlaying = false;
    this.output.disconnect();
  }
}

/**
 * A browser keeps a page silent until the user acts, and again after it has suspended the sound, as
 * a phone does for a call. Loops wait for that; other sounds are lost.
 */
class Speaker {
  private context?: AudioContext;
  /** From a gesture until the context runs. The sound of that gesture is not to be lost. */
  private isWaking = false;
  private readonly decoder = new OfflineAudioContext(2, 1, 48000);
  private readonly listening = new AbortController();
  private readonly waiting = new Map<number, { clip: number; gains: Float32Array }>();
  readonly clips = new Table<Promise<AudioBuffer | undefined>>();
  private readonly voices = new Table<Voice>();

  constructor() {
    for (const type of ['keydown', 'pointerup', 'touchend']) {
      addEventListener(
        type,
        () => {
          this.wake(true);
        },
        { signal: this.listening.signal, capture: true },
      );
    }
    this.wake(false);
  }

  private wake(isGesture: boolean): void {
    if (!(optional(() => navigator.userActivation.hasBeenActive) ?? isGesture)) {
      return;
    }
    const context = (this.context ??= optional(() => new AudioContext()));
    if (context && context.state !== 'running') {
      this.isWaking = true;
      void optional(() => context.resume().finally(() => (this.isWaking = false)));
    }
    for (const [voice, { clip, gains }] of [...this.waiting]) {
      this.play(voice, clip, true, gains);
    }
  }

  load(clip: number, bytes: Uint8Array): void {
    const decoding = this.decoder.decodeAudioData(bytes.slice().buffer);
    this.clips.set(
      clip,
      decoding.catch(() => {
        console.warn('warning: this browser cannot decode one of the sounds');
        return undefined;
      }),
    );
  }

  play(voice: number, clip: number, loops: boolean, gains: Float32Array): void {
    this.stop(voice);
    if (this.context && (loops || this.isWaking || this.context.state === 'running')) {
      this.voices.set(voice, new Voice(this.context, this.clips.get(clip), loops));
      this.setGains(voice, gains);
    } else if (loops) {
      this.waiting.set(voice, { clip, gains: gains.slice() });
    }
  }

  seek(voice: number, seconds: number): void {
    const started = this.voices.find(voice);
    if (started) {
      started.offset = seconds;
    }
  }

  stop(voice: number): void {
    this.voices.take(voice)?.stop();
    this.waiting.delete(voice);
  }

  setGains(voice: number, gains: Float32Array): void {
    this.voices.find(voice)?.setGains(gains);
    this.waiting.get(voice)?.gains.set(gains);
  }

  isPlaying(voice: number): boolean {
    return this.voices.find(voice)?.isPlaying ?? this.waiting.has(voice);
  }

  dispose(): void {
    this.listening.abort();
    void optional(() => this.context?.close());
  }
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
    create: (_context: Pointer, _tap: Pointer, error: Pointer) =>
      heap.attempt(error, () => speakers.add(new Speaker())),
    destroy: (self: number) => speakers.take(self)?.dispose(),
    loadClip: (self: number, clip: number, bytes: Pointer, size: number, error: Pointer) =>
      heap.attempt(error, () => {
        speakers.get(self).load(clip, heap.bytes(bytes, size));
      }),
    freeClip: (self: number, clip: number) => void speakers.get(self).clips.take(clip),
    play: (
      self: number,
      voice: number,
      clip: number,
      loops: number,
      gains: Pointer,
      seconds: number,
      error: Pointer,
    ) =>
      heap.attempt(error, () => {
        speakers.get(self).play(voice, clip, loops !== 0, heap.floats(gains, 2));
        speakers.get(self).seek(voice, seconds);
      }),
    stop(self: number, voice: number) {
      speakers.get(self).stop(voice);
    },
    setGains(self: number, voice: number, gains: Pointer) {
      speakers.get(self).setGains(voice, heap.floats(gains, 2));
    },
    isPlaying: (self: number, voice: number) => speakers.get(self).isPlaying(voice),
  };
}
