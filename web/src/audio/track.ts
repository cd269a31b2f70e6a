// A long clip. Mediabunny finds its packets, and has WebCodecs decode them. This file is loaded only
// when it is needed.
import {
  AudioSampleSink,
  CustomSource,
  EncodedPacketSink,
  FLAC,
  Input,
  MP3,
  OGG,
  WAVE,
  type AudioSample,
  type InputAudioTrack,
} from 'mediabunny';
import type { Block, SoundFile, Track } from './clip.js';
import { mp3Padding, oggFrameCount } from './padding.js';

const CACHE_BYTES = 256 << 10;
/** A decoder is wrong just after a jump, since a packet leans on those before it. */
const RUN_UP_SECONDS = 0.5;

/** Unlike a timer, a message is not held back in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => {
    port1.close();
  });
}

function inputOf(file: SoundFile): Input {
  const source = new CustomSource({
    getSize: () => file.size,
    // Each part waits its turn, so that a pass over the file lets frames be drawn.
    read: (start, end) => nextTask().then(() => file.read(start, end)),
    prefetchProfile: 'fileSystem',
    maxCacheSize: CACHE_BYTES,
    // A part that was only read ahead fails again when it is needed.
    handleUnhandledError: () => undefined,
  });
  return new Input({ source, formats: [WAVE, OGG, FLAC, MP3] });
}

function copyFrames(sample: AudioSample, frameOffset: number, frameCount: number): Block {
  return Array.from({ length: sample.numberOfChannels }, (_, planeIndex) => {
    const plane = new Float32Array(frameCount);
    sample.copyTo(plane, { format: 'f32-planar', planeIndex, frameOffset, frameCount });
    return plane;
  });
}

class DemuxedTrack implements Track {
  private measuring?: Promise<number>;

  constructor(
    private readonly file: SoundFile,
    private readonly audio: InputAudioTrack,
    readonly rate: number,
    readonly channelCount: number,
    private readonly leastSeconds: number,
  ) {}

  private async measure(): Promise<number> {
    const codec = await this.audio.getCodec();
    if (codec === 'mp3') {
      return (await this.audio.computeDuration()) - mp3Padding(this.file) / this.rate;
    }
    const isOgg = codec === 'vorbis' || codec === 'opus';
    const frames = isOgg ? oggFrameCount(this.file, codec === 'opus') : undefined;
    return frames === undefined
      ? ((await this.audio.getDurationFromMetadata()) ?? this.audio.computeDuration())
      : frames / this.rate;
  }

  duration(): Promise<number> {
    return (this.measuring ??= this.measure());
  }

  /** The frames of a sample that lie between a time and the end, if there are any. */
  private async cut(sample: AudioSample, seconds: number): Promise<Block | undefined> {
    // The end is not looked for until the track is well under way, so that it starts at once.
    const end = sample.timestamp > this.leastSeconds / 2 ? await this.duration() : Infinity;
    const frameAt = (time: number): number => Math.round((time - sample.timestamp) * this.rate);
    const first = Math.max(frameAt(seconds), 0);
    const count = Math.min(frameAt(end), sample.numberOfFrames) - first;
    return count > 0 ? copyFrames(sample, first, count) : undefined;
  }

  /** A browser may take back a decoder that stands idle in a pause, so a failure gets a new one. */
  async *blocks(seconds: number): AsyncGenerator<Block> {
    for (let from = -1, reached = seconds; reached > from;) {
      from = reached;
      const start = from > RUN_UP_SECONDS ? from - RUN_UP_SECONDS : -Infinity;
      try {
        for await (const sample of new AudioSampleSink(this.audio).samples(start)) {
          const block = await this.cut(sample, from).finally(() => {
            sample.close();
          });
          if (block) {
            reached += block[0].length / this.rate;
            yield block;
          }
        }
        return;
      } catch {
        // If that one gets no further, the track ends where it can no longer be read.
      }
    }
  }

  close(): void {
    this.audio.input.dispose();
  }
}

async function trackOf(input: Input, file: SoundFile, seconds: number): Promise<Track | undefined> {
  const audio = await input.getPrimaryAudioTrack();
  if (!audio) {
    return undefined;
  }
  // A header's word saves looking for a packet that late, which in FLAC takes a pass up to it.
  const reach =
    (await audio.getCodec()) === 'flac' ? await audio.getDurationFromMetadata() : undefined;
  const packets = new EncodedPacketSink(audio);
  const latest = reach ?? (await packets.getPacket(seconds + 1, { metadataOnly: true }))?.timestamp;
  if ((latest ?? 0) <= seconds) {
    return undefined;
  }
  // The first sample shows that it decodes, and at what rate.
  for await (const sample of new AudioSampleSink(audio).samples(-Infinity, 0.1)) {
    const { sampleRate, numberOfChannels } = sample;
    sample.close();
    return new DemuxedTrack(file, audio, sampleRate, numberOfChannels, seconds);
  }
  return undefined;
}

/** Undefined unless the file lasts more than `seconds`. It fails if the browser cannot stream it. */
export async function openTrack(file: SoundFile, seconds: number): Promise<Track | undefined> {
  const input = inputOf(file);
  let track: Track | undefined;
  try {
    track = await trackOf(input, file, seconds);
    return track;
  } finally {
    if (!track) {
      input.dispose();
    }
  }
}
