// What a 2D engine does for the canvas adapter. canvas_adapter.h has the meanings.
import type { Area } from '../heap.js';
import type { TextureLevel } from '../render/resources.js';

/** The x axis, the y axis and the origin. */
export type Affine = [number, number, number, number, number, number];
export type Color = [number, number, number, number];

export interface Item {
  parent?: number;
  z: number;
  arrival: number;
  local: Affine;
  tint: Color;
  clip?: Area;
  isHidden: boolean;
  /** Among siblings of one z: -1 sorts first, 0 by arrival, and 1 by Y. */
  rank: number;
  isNearest: boolean;
  isAdditive: boolean;
  snaps: boolean;
  texture: number;
  /** The floats of each seam_canvas_quad, end to end. */
  quads: Float32Array;
}

/** A mirror of one canvas. */
export interface CanvasScene {
  /** With no level, it frees the texture. It is given again with each area that changes. */
  setTexture(id: number, level?: TextureLevel, changed?: Area): void;
  /** An item that is undefined was freed. */
  update(changes: [number, Item | undefined][]): void;
  /** Replaces the canvas's image, and returns about how many draws that took. */
  draw(root: number, background: Color, canvas: HTMLCanvasElement): number;
  dispose(): void;
}

export interface CanvasEngine {
  /** While its WebGL context is lost. */
  readonly isLost: boolean;
  createScene(): CanvasScene;
  dispose(): void;
}
