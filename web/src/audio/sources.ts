// What a channel plays from, and the source for a clip that is decoded whole.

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
