// What the engines that draw with WebGL 2 say where they cannot.
import { SeamError } from '../core/errors.js';

/** An engine that is given this canvas finds its context there, and so cannot fall back on WebGL 1. */
export function createWebGlCanvas(engine: string): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  // Depth and samples belong to the targets, of which the canvas only shows one.
  if (!canvas.getContext('webgl2', { depth: false, antialias: false })) {
    throw new SeamError(
      'unavailable',
      `${engine} needs WebGL 2, which this browser lacks or has turned off`,
    );
  }
  return canvas;
}

/** For an engine that makes its own context: a failure for want of WebGL 2 is told as that. */
export async function explainFailure<Loaded>(
  engine: string,
  loading: Promise<Loaded>,
): Promise<Loaded> {
  try {
    return await loading;
  } catch (thrown) {
    createWebGlCanvas(engine);
    throw thrown;
  }
}
