// One play of a clip, with a gain for each ear.
import type { Clip } from './clip.js';
import { BufferSource, type Mix, type Playback, type Source } from './sources.js';
import { StreamSource } from './stream.js';
import { STREAM_PROCESSOR } from './stream-processor.js';
import { addProcessor } from './worklet.js';

/** The time constant by which a gain follows a fade. Five of them reach it. */
const SMOOTHING_SECONDS = 0.005;

/** Feeds each ear of a source, which may be mono, through a gain of its own. */
function connectEars(
  source: AudioNode,
  output: AudioNode,
): { gains: AudioParam[]; end: AudioNode } {
  const { context } = source;
  const end = new ChannelMergerNode(context, { numberOfInputs: 2 });
  const splitter = source
    .connect(new GainNode(context, { channelCount: 2, channelCountMode: 'explicit' }))
    .connect(new ChannelSplitterNode(context, { numberOfOutputs: 2 }));
  const gains = [0, 1].map((ear) => {
    const node = new GainNode(context, { gain: 0 });
    splitter.connect(node, ear).connect(end, 0, ear);
    return node.gain;
  });
  end.connect(output);
  return { gains, end };
}

/** It counts as playing from the first, though it sounds only once it is started and has its clip. */
export class Channel {
  isPlaying = true;
  private isStarted = false;
  private sounding?: { source: Source; gains: AudioParam[]; end: AudioNode };

  constructor(
    private readonly clip: Clip,
    private readonly playback: Playback,
  ) {}

  start(context: AudioContext, output: AudioNode): void {
    if (!this.isStarted && this.isPlaying) {
      this.isStarted = true;
      this.begin(context, output).catch(() => {
        this.stop();
      });
    }
  }

  private async begin(context: AudioContext, output: AudioNode): Promise<void> {
    const clip = await this.clip.take();
    const isStream = clip !== undefined && 'blocks' in clip;
    if (isStream) {
      await addProcessor(context, STREAM_PROCESSOR);
    }
    const { loops, seconds } = this.playback;
    // To learn a track's length may take a pass over its file.
    const duration = isStream ? (seconds > 0 ? await clip.duration() : Infinity) : clip?.duration;
    if (!clip || !duration || !this.isPlaying || (!loops && seconds >= duration)) {
      this.stop();
      return;
    }
    const onEnd = (): void => {
      this.stop();
    };
    const playback = { ...this.playback, seconds: seconds % duration || 0 };
    const source = isStream
      ? new StreamSource(context, clip, playback, onEnd)
      : new BufferSource(context, clip, playback, onEnd);
    this.sounding = { source, ...connectEars(source.node, output) };
    this.setGains(false);
  }

  private setGains(isSmooth: boolean): void {
    const { gains, isPaused } = this.playback.mix;
    const now = this.sounding?.end.context.currentTime ?? 0;
    this.sounding?.gains.forEach((gain, ear) => {
      const goal = isPaused ? 0 : gains[ear];
      if (isSmooth) {
        gain.setTargetAtTime(goal, now, SMOOTHING_SECONDS);
      } else {
        gain.cancelScheduledValues(0).setValueAtTime(goal, now);
      }
    });
  }

  setMix(mix: Mix): void {
    const isSmooth = mix.isPaused === this.playback.mix.isPaused;
    this.playback.mix = mix;
    this.sounding?.source.follow(mix);
    this.setGains(isSmooth);
  }

  stop(): void {
    if (this.isStarted && this.isPlaying) {
      this.clip.release();
    }
    this.isPlaying = false;
    this.sounding?.source.stop();
    this.sounding?.end.disconnect();
    this.sounding = undefined;
  }
}
