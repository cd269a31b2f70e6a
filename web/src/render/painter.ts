// What a 3D engine does for the adapter. The order of a frame, and what is kept, is session.ts's.
//
// Targets are drawn upside down, so that their first row is the image's top as it is in C. That
// reverses the winding in the image, but not in the shadow map.
import type { Area } from '../heap.js';
import type { Instances, Lens, Light, Shadow } from './frame.js';
import type { Look } from './look.js';
import type { AttributeName, GeometryData, MapData, TextureData } from './resources.js';
import type { ScreenPass } from './screen-shaders.js';

export interface Disposable {
  dispose(): void;
}

/** An engine's own kinds of object. */
export interface Kinds {
  geometry: Disposable & { moved(names: AttributeName[]): void };
  texture: Disposable;
  material: Disposable;
  target: Disposable;
}

export interface Draw<Own extends Kinds> {
  geometry: Own['geometry'];
  material: Own['material'];
  first: number;
  count: number;
  clip?: Area;
}

export interface Arrangement<Own extends Kinds> {
  camera: Lens;
  lights: Light[];
  shadow?: Shadow;
  instances: Instances;
  casters: Draw<Own>[];
  /** In the order to draw them. */
  draws: Draw<Own>[];
}

export interface TargetOptions {
  width: number;
  height: number;
  samples: number;
  /** For light that is too faint for 8 bits. Such a target has no depth. */
  isPrecise?: boolean;
}

export interface Painter<Own extends Kinds> extends Disposable {
  readonly name: string;
  readonly canvas: HTMLCanvasElement;
  readonly gl: WebGL2RenderingContext;
  /** What the surface shaders read as seamFrame. */
  readonly frameUniforms: Float32Array;
  /** From the loss of the context until the engine has rebuilt what it had. */
  readonly isLost: boolean;

  createGeometry(data: GeometryData): Own['geometry'];
  createTexture(data: TextureData, map: MapData): Own['texture'];
  /** `textures` go with the look's maps. */
  createMaterial(look: Look, textures: Own['texture'][]): Own['material'];
  createTarget(options: TargetOptions): Own['target'];

  clear(target: Own['target'], area: Area, color: ArrayLike<number>): void;
  arrange(arrangement: Arrangement<Own>): void;
  /** Draws what was last arranged, the first time with its shadow map. */
  render(target: Own['target'], area: Area): void;
  /** With no target it fills the canvas, which takes the area's size. */
  runPass(
    pass: ScreenPass,
    values: number[],
    source: Own['target'] | undefined,
    target: Own['target'] | undefined,
    area: Area,
  ): void;
  read(target: Own['target'], pixels: Uint8Array): void;
}

/** What is given out anew in each frame, in the same order, so that each mostly keeps its role. */
export class Pool<Item> {
  readonly items: Item[] = [];
  private used = 0;

  constructor(private readonly make: () => Item) {}

  take(): Item {
    if (this.used === this.items.length) {
      this.items.push(this.make());
    }
    return this.items[this.used++];
  }

  reset(): void {
    this.used = 0;
  }
}

/** Room for at least this many instances, with some to spare. */
export const roomFor = (count: number): number => 2 ** Math.ceil(Math.log2(count));

/** The part of an area that is within a clip, if there is one. */
export function overlap(area: Area, clip: Area = area): Area {
  const x = Math.max(area.x, clip.x);
  const y = Math.max(area.y, clip.y);
  const right = Math.min(area.x + area.width, clip.x + clip.width);
  const bottom = Math.min(area.y + area.height, clip.y + clip.height);
  return { x, y, width: Math.max(right - x, 0), height: Math.max(bottom - y, 0) };
}
