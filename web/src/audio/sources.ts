// The two ways to play a clip: from its samples, and through a media element.
import { optional } from '../optional.js';
import { unload, type Stream } from './clip.js';

/** A seam_audio_mix. */
export interface Mix {
  gains: [number, number];
  pitch: number;
  isPaused: boolean;
}

export interface Playback {
  loops: boolean;
  /** Where in the clip it starts. */
  seconds: number;
  mix: Mix;
}

export interface Source {
  readonly node: AudioNode;
  /** Takes the pitch and the pause. */
  follow(mix: Mix): void;
  stop(): void;
}

export class BufferSource implements Source {
  readonly node: AudioBufferSourceNode;

  constructor(context: AudioContext, buffer: AudioBuffer, playback: Playback, onEnd: () => void) {
    this.node = new AudioBufferSourceNode(context, { buffer, loop: playback.loops });
    this.node.onended = onEnd;
    this.follow(playback.mix);
    this.node.start(0, playback.seconds);
  }

  /** At a rate of 0 it keeps its place, and repeats one sample, which its channel mutes. */
  follow({ pitch, isPaused }: Mix): void {
    this.node.playbackRate.value = isPaused ? 0 : pitch;
  }

  stop(): void {
    this.node.stop();
  }
}

export class StreamSource implements Source {
  readonly node: MediaElementAudioSourceNode;
  private readonly element: HTMLAudioElement;

  constructor(context: AudioContext, stream: Stream, playback: Playback, onEnd: () => void) {
    this.element = new Audio(stream.url);
    this.element.loop = playback.loops;
    this.element.preservesPitch = false;
    this.element.currentTime = playback.seconds;
    this.element.onended = this.element.onerror = onEnd;
    this.node = new MediaElementAudioSourceNode(context, { mediaElement: this.element });
    this.follow(playback.mix);
  }

  follow({ pitch, isPaused }: Mix): void {
    // A browser throws at a rate that it does not play.
    optional(() => (this.element.playbackRate = pitch));
    if (isPaused) {
      this.element.pause();
    } else if (this.element.paused && !this.element.ended) {
      void optional(() => this.element.play());
    }
  }

  stop(): void {
    unload(this.element);
  }
}
