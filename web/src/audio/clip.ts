// Sound files. A short one is decoded whole, and a long one is left to be decoded as it plays.
import { STREAM_PROCESSOR } from './stream-processor.js';
import { addProcessor } from './worklet.js';

/** A clip that lasts longer streams. Decoded, this much stereo takes 7.7 MB. */
const MOST_DECODED_SECONDS = 20;
/** A file this small is taken to be short, so a game with only effects loads no demuxer. */
const MOST_UNMEASURED_BYTES = 128 << 10;
/** Each stream has a decoder and a ring, so further plays of a clip share it decoded whole. */
const MOST_STREAMS = 4;

/** A seam_open_file. */
export interface SoundFile {
  readonly size: number;
  isOpen: boolean;
  /** Gives a copy. It throws once the file is closed, or has changed. */
  read(start: number, end: number): Uint8Array<ArrayBuffer>;
}

/** Some frames, as the samples of each channel. */
export type Block = Float32Array<ArrayBuffer>[];

/** A clip that streams. */
export interface Track {
  readonly rate: number;
  readonly channelCount: number;
  duration(): Promise<number>;
  /** From that time to its last frame. A file that is damaged gives what comes before the damage. */
  blocks(seconds: number): AsyncGenerator<Block>;
  close(): void;
}

async function openIfLong(decoder: BaseAudioContext, file: SoundFile): Promise<Track | undefined> {
  if (file.size <= MOST_UNMEASURED_BYTES) {
    return undefined;
  }
  const { openTrack } = await import('./track.js');
  const track = await openTrack(file, MOST_DECODED_SECONDS);
  if (track) {
    await addProcessor(decoder, STREAM_PROCESSOR);
  }
  return track;
}

/** Undefined when the browser cannot decode it. */
async function decode(
  decoder: BaseAudioContext,
  file: SoundFile,
): Promise<AudioBuffer | undefined> {
  try {
    return await decoder.decodeAudioData(file.read(0, file.size).buffer);
  } catch {
    if (file.isOpen) {
      console.warn('warning: this browser cannot decode one of the sounds');
    }
    return undefined;
  }
}

/** What this page cannot stream is decoded whole, which takes memory but leaves no gap. */
export class Clip {
  private readonly track: Promise<Track | undefined>;
  private whole?: Promise<AudioBuffer | undefined>;
  private playCount = 0;

  constructor(
    private readonly decoder: BaseAudioContext,
    private readonly file: SoundFile,
  ) {
    this.track = openIfLong(decoder, file).catch(() => undefined);
    void this.track.then((track) => (track ? undefined : this.decodeOnce()));
  }

  private decodeOnce(): Promise<AudioBuffer | undefined> {
    return (this.whole ??= decode(this.decoder, this.file));
  }

  /** Gives what one more play is to play from. Call `release` when that play is over. */
  async take(): Promise<AudioBuffer | Track | undefined> {
    const mayStream = ++this.playCount <= MOST_STREAMS;
    return (mayStream ? await this.track : undefined) ?? this.decodeOnce();
  }

  release(): void {
    this.playCount--;
  }

  close(): void {
    this.file.isOpen = false;
    void this.track.then((track) => track?.close());
  }
}
