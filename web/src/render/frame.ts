// A seam_frame. Its large arrays are views of the module's memory, and last for the call.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Area, Heap, Triple } from '../heap.js';

export interface Batch {
  geometry: number;
  material: number;
  first: number;
  count: number;
  flags: number;
  clip?: Area;
}

export interface Light {
  kind: number;
  castsShadow: boolean;
  toLight: Triple;
  diffuse: Triple;
  specular: Triple;
  ground: Triple;
  position: Triple;
  range: number;
  coneCosine: number;
  exponent: number;
}

export interface Lens {
  view: Float32Array;
  projection: Float32Array;
}

export interface Shadow extends Lens {
  batches: Batch[];
  mapSize: number;
  normalOffset: number;
  depthBias: number;
  keptLight: number;
}

export interface Sky {
  /** Zenith, horizon, ground and sun. */
  colors: Triple[];
  toSun: Triple;
  sunCosine: number;
  haloExponent: number;
}

export interface Instances {
  matrices: Float32Array;
  colors: Float32Array;
  windows?: Float32Array;
}

export interface Frame {
  target: number;
  /** With no width, the whole target. */
  viewport: Area;
  samples: number;
  clearColor: Float32Array;
  camera: Lens & { eye: Triple };
  lights: Light[];
  shadow?: Shadow;
  instances: Instances;
  opaque: Batch[];
  blended: Batch[];
  /** Zenith, horizon and ground. */
  surroundings: Triple[];
  sky?: Sky;
  fog: { mode: number; color: Triple; density: number; start: number; end: number };
  tone: { curve: number; exposure: number; contrast: number };
  glow: { intensity: number; block: number };
}

function readBatches(heap: Heap, pointer: Pointer, count: Pointer): Batch[] {
  const layout = abi.batch;
  const batches = heap.list(heap.u32(pointer), heap.u32(count), layout.SIZE, (at) => ({
    geometry: heap.u32(at + layout.geometry),
    material: heap.u32(at + layout.material),
    first: heap.u32(at + layout.firstInstance),
    count: heap.u32(at + layout.instanceCount),
    flags: heap.u32(at + layout.flags),
    clip: heap.u32(at + layout.flags) & abi.BATCH_CLIPPED ? heap.area(at + layout.clip) : undefined,
  }));
  return batches.filter((batch) => batch.count > 0);
}

function readLight(heap: Heap, at: Pointer): Light {
  const layout = abi.frameLight;
  return {
    kind: heap.u32(at + layout.kind),
    castsShadow: false,
    toLight: heap.triple(at + layout.toLight),
    diffuse: heap.triple(at + layout.diffuse),
    specular: heap.triple(at + layout.specular),
    ground: heap.triple(at + layout.ground),
    position: heap.triple(at + layout.position),
    range: heap.f32(at + layout.range),
    coneCosine: heap.f32(at + layout.coneCosine),
    exponent: heap.f32(at + layout.exponent),
  };
}

function readShadow(heap: Heap, at: Pointer, lights: Light[]): Shadow | undefined {
  const layout = abi.frameShadow;
  if (heap.u32(at + layout.batchCount) === 0) {
    return undefined;
  }
  lights[heap.u32(at + layout.light)].castsShadow = true;
  return {
    batches: readBatches(heap, at + layout.batches, at + layout.batchCount),
    view: heap.floats(at + layout.view, 16),
    projection: heap.floats(at + layout.projection, 16),
    mapSize: heap.u32(at + layout.mapSize),
    normalOffset: heap.f32(at + layout.normalOffset),
    depthBias: heap.f32(at + layout.depthBias),
    keptLight: heap.f32(at + layout.keptLight),
  };
}

function readSky(heap: Heap, at: Pointer): Sky | undefined {
  const { used, zenith, horizon, ground, sun, toSun, sunCosine, haloExponent } = abi.frameSky;
  if (!heap.bool(at + used)) {
    return undefined;
  }
  return {
    colors: [zenith, horizon, ground, sun].map((member) => heap.triple(at + member)),
    toSun: heap.triple(at + toSun),
    sunCosine: heap.f32(at + sunCosine),
    haloExponent: heap.f32(at + haloExponent),
  };
}

function readInstances(heap: Heap, at: Pointer): Instances {
  const count = heap.u32(at + abi.frame.instanceCount);
  const windows = heap.u32(at + abi.frame.uvWindows);
  return {
    matrices: heap.floats(heap.u32(at + abi.frame.matrices), 16 * count),
    colors: heap.floats(heap.u32(at + abi.frame.colors), 4 * count),
    windows: windows ? heap.floats(windows, 4 * count) : undefined,
  };
}

function readAtmosphere(
  heap: Heap,
  at: Pointer,
): Pick<Frame, 'surroundings' | 'sky' | 'fog' | 'tone' | 'glow'> {
  const { zenith, horizon, ground } = abi.frameSurroundings;
  const fog = at + abi.frame.fog;
  const tone = at + abi.frame.toneMapping;
  const glow = at + abi.frame.glow;
  return {
    surroundings: [zenith, horizon, ground].map((member) =>
      heap.triple(at + abi.frame.surroundings + member),
    ),
    sky: readSky(heap, at + abi.frame.sky),
    fog: {
      mode: heap.u32(fog + abi.fog.mode),
      color: heap.triple(fog + abi.fog.color),
      density: heap.f32(fog + abi.fog.density),
      start: heap.f32(fog + abi.fog.start),
      end: heap.f32(fog + abi.fog.end),
    },
    tone: {
      curve: heap.u32(tone + abi.toneMapping.curve),
      exposure: heap.f32(tone + abi.toneMapping.exposure),
      contrast: heap.f32(tone + abi.toneMapping.contrast),
    },
    glow: {
      intensity: heap.f32(glow + abi.frameGlow.intensity),
      block: heap.u32(glow + abi.frameGlow.block),
    },
  };
}

export function readFrame(heap: Heap, at: Pointer): Frame {
  const layout = abi.frame;
  const camera = at + layout.camera;
  const lights = heap.list(
    heap.u32(at + layout.lights),
    heap.u32(at + layout.lightCount),
    abi.frameLight.SIZE,
    (light) => readLight(heap, light),
  );
  return {
    target: heap.u32(at + layout.target),
    viewport: heap.area(at + layout.viewport),
    samples: heap.u32(at + layout.samples),
    clearColor: heap.floats(at + layout.clearColor, 4),
    camera: {
      view: heap.floats(camera + abi.frameCamera.view, 16),
      projection: heap.floats(camera + abi.frameCamera.projection, 16),
      eye: heap.triple(camera + abi.frameCamera.eye),
    },
    lights,
    shadow: readShadow(heap, at + layout.shadow, lights),
    instances: readInstances(heap, at),
    opaque: readBatches(heap, at + layout.opaque, at + layout.opaqueCount),
    blended: readBatches(heap, at + layout.blended, at + layout.blendedCount),
    ...readAtmosphere(heap, at),
  };
}
