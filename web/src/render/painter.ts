// What a 3D engine does for the adapter. The order of a frame, and what is kept, is session.ts's.
//
// Targets are drawn upside down, so that their first row is the image's top as it is in C. That
// reverses the winding in the image, but not in the shadow map.
import type {
  FrameInstances,
  FrameLens,
  FrameLight,
  FrameShadow,
  PixelArea,
  SamplerData,
  TextureData,
} from './adapter.js';
import type { Look } from './look.js';
import type { Pool } from './reuse.js';
import type { ScreenPass } from './screen-shaders.js';
import type { AttributeName, Vertices } from './vertices.js';

export interface Disposable {
  dispose(): void;
}

/** An engine's own kinds of object. */
export interface Kinds {
  geometry: Disposable & { moved(names: readonly AttributeName[]): void };
  texture: Disposable;
  material: Disposable;
  target: Disposable;
}

export interface Draw<Own extends Kinds> {
  geometry: Own['geometry'];
  material: Own['material'];
  look: Look;
  first: number;
  count: number;
  clip?: PixelArea;
}

export interface Arrangement<Own extends Kinds> {
  camera: FrameLens;
  /**
   * None while nothing that is drawn is lit, as in a 2D layer. The engine's own then stay as they
   * are, since changing them makes it look over all its materials.
   */
  lights?: readonly FrameLight[];
  shadow?: FrameShadow;
  environment?: Own['texture'];
  instances: FrameInstances;
  /** The shadow's casters, and then the others in the order to draw them. */
  draws: Pool<Draw<Own>>;
}

export interface TargetOptions {
  width: number;
  height: number;
  samples: number;
  /** For light that is too faint for 8 bits. Such a target has no depth. */
  isPrecise: boolean;
}

export interface Painter<Own extends Kinds> extends Disposable {
  readonly name: string;
  readonly canvas: HTMLCanvasElement;
  readonly gl: WebGL2RenderingContext;
  /** What the surface shaders read as seamFrame, and what a screen pass reads as `values`. */
  readonly frameUniforms: Float32Array;
  readonly passUniforms: Float32Array;
  /** From the loss of the context until the engine has rebuilt what it had. */
  readonly isLost: boolean;

  createGeometry(data: Vertices): Own['geometry'];
  createTexture(data: TextureData, map: SamplerData): Own['texture'];
  /** `textures` go with the look's maps. */
  createMaterial(look: Look, textures: Own['texture'][]): Own['material'];
  createTarget(options: TargetOptions): Own['target'];

  clear(target: Own['target'], area: PixelArea, color: Float32Array): void;
  arrange(arrangement: Arrangement<Own>): void;
  /** Draws what was last arranged, the first time with its shadow map. */
  render(target: Own['target'], area: PixelArea): void;
  /** With no target it fills the canvas, which takes the area's size. */
  runPass(
    pass: ScreenPass,
    source: Own['target'] | Own['texture'] | undefined,
    target: Own['target'] | undefined,
    area: PixelArea,
  ): void;
  read(target: Own['target'], pixels: Uint8Array): void;
}

/** Room for at least this many instances, with some to spare. */
export const roomFor = (count: number): number => 2 ** Math.ceil(Math.log2(count));

const common = { x: 0, y: 0, width: 0, height: 0 };

/** The part of an area that is within a clip, if there is one. It lasts until the next call. */
export function overlap(area: PixelArea, clip: PixelArea = area): PixelArea {
  common.x = Math.max(area.x, clip.x);
  common.y = Math.max(area.y, clip.y);
  common.width = Math.max(Math.min(area.x + area.width, clip.x + clip.width) - common.x, 0);
  common.height = Math.max(Math.min(area.y + area.height, clip.y + clip.height) - common.y, 0);
  return common;
}
