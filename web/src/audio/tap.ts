// Hearing what goes to the speakers.
import { addProcessor } from './worklet.js';

/** Is given pairs of left and right. */
export type Tap = (samples: Float32Array, framesPerSecond: number) => void;

/** It runs on the audio thread, and posts blocks of 1,024 frames. An idle input has no channels. */
const PROCESSOR = `registerProcessor('seam-tap', class extends AudioWorkletProcessor {
  block = new Float32Array(2048);
  filled = 0;
  process([[left, right]], [[{ length }]]) {
    for (let i = 0; i < length; i++) {
      this.block[this.filled++] = left?.[i] ?? 0;
      this.block[this.filled++] = right?.[i] ?? 0;
      if (this.filled === this.block.length) {
        this.port.postMessage(this.block);
        this.filled = 0;
      }
    }
    return true;
  }
});`;

export async function connectTap(source: AudioNode, tap: Tap): Promise<void> {
  const { context } = source;
  await addProcessor(context, PROCESSOR);
  const node = new AudioWorkletNode(context, 'seam-tap', {
    channelCount: 2,
    channelCountMode: 'explicit',
  });
  node.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
    tap(data, context.sampleRate);
  };
  // Its output is silence, and is connected only so that it runs.
  source.connect(node).connect(context.destination);
}
