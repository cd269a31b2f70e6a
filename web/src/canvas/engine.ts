// What a 2D engine does for the canvas adapter. canvas_adapter.h has the meanings.
import type { Area } from '../heap.js';
import type { ShaderData } from '../render/adapter.js';
import type { TextureLevel } from '../render/resources.js';

/** One of a shader's textures. It reads as white unless it is used. */
export interface ShaderMap {
  isUsed: boolean;
  texture: number;
  isNearest: boolean;
  repeats: boolean;
}

export interface Shading {
  isUsed: boolean;
  shader: number;
  maps: ShaderMap[];
  uniforms: Float32Array;
  time: number;
}

export interface Batch {
  texture: number;
  isNearest: boolean;
  isAdditive: boolean;
  /** X, y, width and height. */
  clip: Uint32Array;
  /** The floats of each seam_canvas_quad, end to end. */
  quads: Float32Array;
  shading: Shading;
}

/** Its arrays are the engine's memory, and last only for the call. */
export interface CanvasFrame {
  /** R, G, B and A, with alpha not multiplied in. */
  background: Float32Array;
  batches: Batch[];
}

/** The textures of one canvas, and a way to draw with them. */
export interface CanvasScene {
  /** With no level, it frees the texture. It is given again with each area that changes. */
  setTexture(id: number, level?: TextureLevel, changed?: Area): void;
  /** With no data, it frees the shader. */
  setShader(id: number, data?: ShaderData): void;
  /** Replaces the canvas's image. */
  draw(frame: CanvasFrame, canvas: HTMLCanvasElement): void;
  dispose(): void;
}

export interface CanvasEngine {
  /** While its WebGL context is lost. */
  readonly isLost: boolean;
  createScene(): CanvasScene;
  dispose(): void;
}
