// What an engine must do to draw Seam games: <seam/render_adapter.h>, which has the formulas.
//
// The renderer checks handles, composes hierarchies, builds shapes, culls, sorts and batches. An
// adapter only keeps resources and draws frames. A target holds display values (sRGB as people write
// it) with alpha multiplied in. Matrices are column-major, and vectors and colours are Float32Arrays.
import type {
  FilterName,
  FogModeName,
  LightKindName,
  MapKindName,
  RenderCapabilitiesInfo,
  ShadingName,
  ToneCurveName,
  TopologyName,
  WrapName,
} from '../generated/port-types.js';

/** In pixels, from the top left. */
export interface PixelArea {
  x: number;
  y: number;
  width: number;
  height: number;
}

// ---- Resources ----

export interface VertexData {
  /** Three numbers for each vertex. */
  positions: Float32Array;
  normals: Float32Array;
  /** Four for each: along +u, with w = 1 or -1. With none, a normal map is ignored. */
  tangents?: Float32Array;
}

export interface GeometryData extends VertexData {
  vertexCount: number;
  /** Triangles are counter-clockwise when seen from the front. */
  indices: Uint32Array;
  topology: TopologyName;
  /** Two sets, of two numbers for each vertex. One that is missing reads as (0, 0), the top left. */
  uvs: [Float32Array | undefined, Float32Array | undefined];
  /** Four for each vertex. With none it is white. */
  colors?: Float32Array;
  /** A hint that it will be moved or replaced in most frames. */
  changesOften: boolean;
}

export interface TextureLevel {
  width: number;
  height: number;
  /** Rows of R, G, B, A bytes, top row first. Alpha is not multiplied in. */
  data: Uint8Array;
}

export interface TextureData {
  /** One, or the whole chain down to 1 x 1. */
  levels: TextureLevel[];
  /** R, G and B are decoded to linear light before they are filtered. */
  srgb: boolean;
}

/** How a texture is read. */
export interface SamplerData {
  texture: number;
  /** The u axis, the v axis and the offset: it reads at u axis * u + v axis * v + offset. */
  placement: Float32Array;
  wrapU: WrapName;
  wrapV: WrapName;
  filter: FilterName;
}

export interface MapData extends SamplerData {
  kind: MapKindName;
  uvSet: number;
}

/** Each stage is statements of GLSL, as <seam/assets/shader.h> describes them, and may be empty. */
export interface ShaderData {
  vertex: string;
  fragment: string;
  discards: boolean;
}

/** What the instances of a batch share. Diffuse colour and alpha belong to each instance. */
export interface MaterialData {
  shading: ShadingName;
  specular: Float32Array;
  specularPower: number;
  emissive: Float32Array;
  /** Back faces are drawn, with their normals reversed. Otherwise they are culled. */
  twoSided: boolean;
  metallic: number;
  roughness: number;
  normalScale: number;
  occlusionStrength: number;
  /** Above 0, a fragment with less alpha than this is dropped, from shadows too. */
  alphaCutoff: number;
  ignoresFog: boolean;
  ignoresToneMapping: boolean;
  /** Those that are used. */
  maps: MapData[];
  shader?: number;
  /** For each of the shader's textures. One that is missing reads as white. */
  shaderMaps: (SamplerData | undefined)[];
}

// ---- Frames ----

/** A run of the frame's instances that share a geometry and a material. It may be empty. */
export interface Batch {
  geometry: number;
  material: number;
  firstInstance: number;
  instanceCount: number;
  receivesShadow: boolean;
  /** Its front faces wind clockwise. */
  isMirrored: boolean;
  glows: boolean;
  hasUvWindows: boolean;
  /** The rest are for blended batches alone. */
  isAdditive: boolean;
  /** Depth is not tested. */
  isOnTop: boolean;
  /** Only the pixels within it are drawn. */
  clip?: PixelArea;
}

/** Intensity is already multiplied into the colours. */
export interface FrameLight {
  kind: LightKindName;
  castsShadow: boolean;
  /** Of length 1: towards the light or the sky, and against a spot light's beam. */
  toLight: Float32Array;
  diffuse: Float32Array;
  specular: Float32Array;
  ground: Float32Array;
  position: Float32Array;
  range: number;
  coneCosine: number;
  exponent: number;
}

export interface FrameLens {
  view: Float32Array;
  /** To a clip space whose x, y and z run from -w to w, with +y up. */
  projection: Float32Array;
}

export interface FrameShadow extends FrameLens {
  batches: readonly Batch[];
  mapSize: number;
  normalOffset: number;
  depthBias: number;
  keptLight: number;
}

export interface FrameSurroundings {
  zenith: Float32Array;
  horizon: Float32Array;
  ground: Float32Array;
}

/** Its textures are columns of octahedral maps, which render_adapter.h describes. */
export interface FrameEnvironment {
  light: number;
  backdrop?: number;
  intensity: number;
  turn: Float32Array;
}

export interface FrameSky extends FrameSurroundings {
  sun: Float32Array;
  toSun: Float32Array;
  sunCosine: number;
  haloExponent: number;
}

/** What every batch indexes. */
export interface FrameInstances {
  /** Sixteen numbers for each. They are affine, and may scale unevenly. */
  matrices: Float32Array;
  /** Four for each. */
  colors: Float32Array;
  /** Four for each: in a batch that has them, (u, v) becomes (x + u * z, y + v * w). */
  uvWindows?: Float32Array;
  /** Four for each that has a shader: the size of its shape, and its row of the uniforms. */
  shaderInstances?: Float32Array;
  /** Thirty-two for each row. */
  uniformRows?: Float32Array;
}

/** One view to draw. It and all that it holds last only for the call. */
export interface Frame {
  target: number;
  /** The part of the target that the frame clears and fills. No width means all of it. */
  viewport: PixelArea;
  /** Above 1, edges are smoothed. */
  samples: number;
  /** With its alpha multiplied in. */
  clearColor: Float32Array;
  camera: FrameLens & { eye: Float32Array };
  lights: readonly FrameLight[];
  shadow?: FrameShadow;
  instances: FrameInstances;
  /** Drawn first, with alpha 1, testing and writing depth. Of equal depths the first drawn stays. */
  opaque: readonly Batch[];
  /** Drawn next, in this order, testing depth but not writing it. */
  blended: readonly Batch[];
  /** What smooth surfaces mirror, in linear light. */
  surroundings: FrameSurroundings;
  environment?: FrameEnvironment;
  sky?: FrameSky;
  fog: { mode: FogModeName; color: Float32Array; density: number; start: number; end: number };
  toneMapping: { curve: ToneCurveName; exposure: number; contrast: number };
  /** With no intensity there is none. */
  glow: { intensity: number; block: number };
  /** The TIME of shaders. */
  time: number;
}

/** A layer of the page whose target the adapter has drawn. */
export interface ShownLayer {
  target: number;
  /** The layer's own. It has the game's size, and is hidden while the layer is empty. */
  element: HTMLElement;
  /** Whether its target was drawn in this frame. */
  isChanged: boolean;
  /** Whether it is the 3D scene, which changes in every frame. */
  isScene: boolean;
}

// ---- The adapter ----

/**
 * Seam chooses the ids, counting from 0 for each kind of resource. Each `set` makes the resource or
 * replaces it, and its data is the adapter's to keep. A method fails by throwing.
 */
export interface RenderAdapter {
  /** It is never given what it does not claim, or may ignore it. */
  readonly capabilities: Readonly<Partial<RenderCapabilitiesInfo>>;

  setGeometry(id: number, data: GeometryData): void;
  /** Keeps the geometry's indices, uvs and colours. The data lasts only for the call. */
  moveVertices(id: number, data: VertexData): void;
  freeGeometry(id: number): void;
  setMaterial(id: number, data: MaterialData): void;
  freeMaterial(id: number): void;
  /** An image of at least 1 x 1 pixels to draw into. */
  setTarget(id: number, width: number, height: number): void;
  freeTarget(id: number): void;
  draw(frame: Frame): void;

  /** Returns when every frame so far is complete. */
  finish?(): void;
  /** Puts each target's image in its element. It ends each frame of a game that has a container. */
  present?(layers: readonly ShownLayer[]): void;
  /** Frees every resource that is left. */
  dispose?(): void;

  /** For `pixels`. Fills rows of R, G, B, A bytes, top row first. */
  readPixels?(target: number, pixels: Uint8Array): void;

  /** For `textures`. A texture may be replaced while materials use it, but is freed after them. */
  setTexture?(id: number, data: TextureData): void;
  /** For `textures`. The rows are `stride` bytes apart, and last only for the call. */
  updateTexture?(id: number, area: PixelArea, pixels: Uint8Array, stride: number): void;
  freeTexture?(id: number): void;

  /** For `shaders`. A shader is never replaced, and is freed after the materials that use it. */
  setShader?(id: number, data: ShaderData): void;
  freeShader?(id: number): void;

  /** For `layers`. Fills a target with others of its size, the first at the back. */
  composite?(target: number, sources: readonly number[]): void;
}

/** An engine's package, once it is loaded. */
export interface RenderEngine {
  createAdapter(): RenderAdapter;
  /** From the loss of its context until it has rebuilt what it had. */
  readonly isLost: boolean;
  dispose(): void;
}
