// Screenshots from a page and from `seam`, and how far apart they are.
import { execFileSync } from 'node:child_process';

/** The R, G and B bytes of a PNG file's contents. */
export function decode(png) {
  const image = execFileSync('pngtopnm', { input: png, maxBuffer: 1 << 28 });
  const [heading, width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(image.toString('latin1', 0, 32));
  return { width: Number(width), height: Number(height), bytes: image.subarray(heading.length) };
}

/** Of 255, over all channels. */
export function meanDifference(first, second) {
  const [a, b] = [first, second].map((png) => decode(png).bytes);
  return a.length === b.length
    ? a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length
    : Infinity;
}

export function pixelAt(png, x, y) {
  const { width, bytes } = decode(png);
  const at = 3 * (y * width + x);
  return [...bytes.subarray(at, at + 3)];
}
