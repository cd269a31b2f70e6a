// The source for a track, which decodes ahead of the audio thread.
import type { Block, Track } from './clip.js';
import type { Mix, Playback, Source } from './sources.js';
import { RING_FRAMES, TAPS } from './stream-processor.js';

/** A loop goes on for as long as a pass from the start gives anything. */
async function* blocksOf(track: Track, { seconds, loops }: Playback): AsyncGenerator<Block> {
  yield* track.blocks(seconds);
  for (let goesOn = loops; goesOn;) {
    goesOn = false;
    for await (const block of track.blocks(0)) {
      goesOn = true;
      yield block;
    }
  }
}

/** The context must have STREAM_PROCESSOR. */
export class StreamSource implements Source {
  readonly node: AudioWorkletNode;
  private usedFrames = 0;
  private isStopped = false;
  private wakeFeeder?: () => void;

  constructor(context: AudioContext, track: Track, playback: Playback, onEnd: () => void) {
    this.node = new AudioWorkletNode(context, 'seam-stream', {
      numberOfInputs: 0,
      outputChannelCount: [track.channelCount],
      processorOptions: { rate: track.rate },
    });
    this.node.port.onmessage = ({ data }: MessageEvent<number | 'end'>) => {
      if (data === 'end') {
        onEnd();
      } else {
        this.usedFrames = data;
        this.wakeFeeder?.();
      }
    };
    this.follow(playback.mix);
    void this.feed(blocksOf(track, playback));
  }

  private async feed(blocks: AsyncGenerator<Block>): Promise<void> {
    let sentFrames = 0;
    for await (const block of blocks) {
      sentFrames += block[0].length;
      while (!this.isStopped && sentFrames - this.usedFrames > RING_FRAMES - 2 * TAPS) {
        await new Promise<void>((wake) => (this.wakeFeeder = wake));
      }
      if (this.isStopped) {
        return;
      }
      this.node.port.postMessage(
        block,
        block.map(({ buffer }) => buffer),
      );
    }
    this.node.port.postMessage('end');
  }

  follow({ pitch, isPaused }: Mix): void {
    this.node.parameters.forEach((parameter) => (parameter.value = isPaused ? 0 : pitch));
  }

  stop(): void {
    this.isStopped = true;
    this.wakeFeeder?.();
    this.node.port.onmessage = null;
    this.node.port.postMessage('stop');
  }
}
