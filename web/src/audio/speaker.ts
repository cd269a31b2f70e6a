// The clips and channels of one audio port, on a context that has to wait for the user.
import { optional } from '../optional.js';
import { Table } from '../table.js';
import { Channel } from './channel.js';
import { Clip, type SoundFile } from './clip.js';
import type { Mix, Playback } from './sources.js';
import { connectTap, type Tap } from './tap.js';

/**
 * A browser keeps a page silent until the user acts, and again after it has suspended the sound, as
 * a phone does for a call. Loops wait for that; other sounds are lost.
 */
export class Speaker {
  private device?: { context: AudioContext; output: AudioNode };
  /** From a gesture until the context runs. The sound of that gesture is not to be lost. */
  private isWaking = false;
  private readonly decoder = new OfflineAudioContext(2, 1, 48000);
  private readonly listening = new AbortController();
  private readonly clips = new Table<Clip>();
  private readonly channels = new Table<Channel>();

  constructor(private readonly tap?: Tap) {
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

  private open(): { context: AudioContext; output: AudioNode } {
    const context = new AudioContext();
    const { tap } = this;
    if (!tap) {
      return { context, output: context.destination };
    }
    const output = new GainNode(context);
    output.connect(context.destination);
    void optional(() =>
      connectTap(output, (samples, rate) => {
        // Blocks may still be on their way when the tap's owner has gone.
        if (!this.listening.signal.aborted) {
          tap(samples, rate);
        }
      }),
    );
    return { context, output };
  }

  private wake(isGesture: boolean): void {
    if (!(optional(() => navigator.userActivation.hasBeenActive) ?? isGesture)) {
      return;
    }
    const device = (this.device ??= optional(() => this.open()));
    if (!device) {
      return;
    }
    if (device.context.state !== 'running') {
      this.isWaking = true;
      void optional(() => device.context.resume().finally(() => (this.isWaking = false)));
    }
    for (const [, channel] of this.channels.entries()) {
      channel.start(device.context, device.output);
    }
  }

  load(clip: number, file: SoundFile): void {
    this.clips.set(clip, new Clip(this.decoder, file));
  }

  free(clip: number): void {
    this.clips.take(clip)?.close();
  }

  play(id: number, clip: number, playback: Playback): void {
    const { device } = this;
    if (playback.loops || this.isWaking || device?.context.state === 'running') {
      const channel = new Channel(this.clips.get(clip), playback);
      this.channels.set(id, channel);
      if (device) {
        channel.start(device.context, device.output);
      }
    }
  }

  stop(id: number): void {
    this.channels.take(id)?.stop();
  }

  setMix(id: number, mix: Mix): void {
    this.channels.find(id)?.setMix(mix);
  }

  isPlaying(id: number): boolean {
    return this.channels.find(id)?.isPlaying ?? false;
  }

  dispose(): void {
    this.listening.abort();
    for (const [id] of this.channels.entries()) {
      this.stop(id);
    }
    for (const [id] of this.clips.entries()) {
      this.free(id);
    }
    void optional(() => this.device?.context.close());
  }
}
