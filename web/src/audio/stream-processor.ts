// What plays a track on the audio thread, from a ring of frames that the page keeps filled. It knows
// nothing of loops: a loop's first frame simply follows its last.

/** Six seconds at 44.1 kHz, for which the page may be too busy to decode. In stereo it is 2 MB. */
export const RING_FRAMES = 1 << 18;
/** How many frames are weighed for each one that is played. */
export const TAPS = 16;

/**
 * It is posted blocks, then 'end' after the last, or 'stop'. It posts how many frames it has used,
 * and 'end' when it has played them all. Its pitch is 0 in a pause.
 *
 * Web Audio resamples only whole buffers, and would leave a seam between two. So this resamples, by
 * a Lanczos kernel.
 */
export const STREAM_PROCESSOR = `
const RING = ${String(RING_FRAMES)}, TAPS = ${String(TAPS)}, HALF = TAPS / 2, PHASES = 1024;
const sinc = (x) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));
const KERNEL = Float32Array.from({ length: PHASES * TAPS }, (_, i) => {
  const distance = (i % TAPS) - (HALF - 1) - Math.floor(i / TAPS) / PHASES;
  return sinc(distance) * sinc(distance / HALF);
});

registerProcessor('seam-stream', class extends AudioWorkletProcessor {
  static parameterDescriptors = [{ name: 'pitch', automationRate: 'k-rate' }];
  written = 0;
  place = 0;
  reported = 0;
  isStarved = true;
  isWhole = false;
  isOver = false;

  constructor({ outputChannelCount: [length], processorOptions: { rate } }) {
    super();
    this.rate = rate;
    this.rings = Array.from({ length }, () => new Float32Array(RING));
    this.port.onmessage = ({ data }) => {
      this.isOver ||= data === 'stop';
      this.isWhole ||= data === 'end';
      // The silence lets the kernel reach the last frames.
      this.write(typeof data === 'string' ? [new Float32Array(HALF)] : data);
    };
  }

  write(block) {
    this.rings.forEach((ring, channel) => {
      const samples = block[channel] ?? block[0];
      const start = this.written % RING;
      ring.set(samples.subarray(0, RING - start), start);
      ring.set(samples.subarray(RING - start));
    });
    this.written += block[0].length;
  }

  play(output, step) {
    for (let i = 0; i < output[0].length && this.place + HALF < this.written; i++) {
      const frame = Math.floor(this.place);
      const weights = Math.floor((this.place - frame) * PHASES) * TAPS;
      const first = (frame - (HALF - 1)) & (RING - 1);
      for (let channel = 0; channel < output.length; channel++) {
        const ring = this.rings[channel];
        let sum = 0;
        for (let tap = 0; tap < TAPS; tap++) {
          sum += KERNEL[weights + tap] * ring[(first + tap) & (RING - 1)];
        }
        output[channel][i] = sum;
      }
      this.place += step;
    }
  }

  process(inputs, outputs, { pitch }) {
    // It waits for a good supply, since one late start is better than a stutter.
    this.isStarved &&= !this.isWhole && this.written - this.place < RING / 4;
    if (!this.isStarved && pitch[0] > 0) {
      this.play(outputs[0], (pitch[0] * this.rate) / sampleRate);
      this.isStarved = this.place + HALF >= this.written;
    }
    if (this.isStarved && this.isWhole) {
      this.isOver = true;
      this.port.postMessage('end');
    } else if (this.place - this.reported > RING / 32) {
      this.port.postMessage((this.reported = Math.floor(this.place)));
    }
    return !this.isOver;
  }
});`;
