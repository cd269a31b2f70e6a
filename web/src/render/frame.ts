// Reads each seam_frame of a target into the same objects. Small arrays are views of a copy of the
// struct, and those of the instances are views of the module's memory.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { fogModeNames, lightKindNames, toneCurveNames } from '../generated/names.js';
import type { Heap } from '../heap.js';
import type {
  Batch,
  Frame,
  FrameEnvironment,
  FrameLight,
  FrameShadow,
  FrameSky,
  PixelArea,
} from './adapter.js';
import { cut, FloatView, Pool } from './reuse.js';

/** A struct of C's, outside the memory that may grow. */
class Copy {
  private readonly bytes: Uint8Array;
  private readonly words: Uint32Array;
  readonly f32: Float32Array;
  private source: Uint8Array = new Uint8Array();

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
    this.words = new Uint32Array(this.bytes.buffer);
    this.f32 = new Float32Array(this.bytes.buffer);
  }

  take(heap: Heap, at: Pointer): void {
    // Growing the memory empties a view.
    if (this.source.length === 0 || this.source.byteOffset !== at) {
      this.source = heap.bytes(at, this.bytes.length);
    }
    this.bytes.set(this.source);
  }

  floats(offset: number, count = 3): Float32Array {
    return new Float32Array(this.bytes.buffer, offset, count);
  }

  word(offset: number): number {
    return this.words[offset >> 2];
  }

  bool(offset: number): boolean {
    return this.bytes[offset] !== 0;
  }
}

const createArea = (): PixelArea => ({ x: 0, y: 0, width: 0, height: 0 });

function readArea(heap: Heap, at: Pointer, area: PixelArea): PixelArea {
  area.x = heap.u32(at + abi.pixelRect.x);
  area.y = heap.u32(at + abi.pixelRect.y);
  area.width = heap.u32(at + abi.pixelRect.width);
  area.height = heap.u32(at + abi.pixelRect.height);
  return area;
}

interface ItemReader<Item> {
  read(heap: Heap, at: Pointer): Item;
}

class ListReader<Item> {
  readonly items: Item[] = [];
  private readonly readers: Pool<ItemReader<Item>>;

  constructor(
    private readonly size: number,
    make: () => ItemReader<Item>,
  ) {
    this.readers = new Pool(make);
  }

  read(heap: Heap, first: Pointer, count: number): void {
    this.readers.reset();
    for (let index = 0; index < count; index++) {
      this.items[index] = this.readers.take().read(heap, first + index * this.size);
    }
    cut(this.items, count);
  }
}

class BatchReader implements ItemReader<Batch> {
  private readonly clip = createArea();
  private readonly batch = {} as Batch;

  read(heap: Heap, at: Pointer): Batch {
    const { batch } = this;
    const layout = abi.batch;
    const flags = heap.u32(at + layout.flags);
    batch.geometry = heap.u32(at + layout.geometry);
    batch.material = heap.u32(at + layout.material);
    batch.firstInstance = heap.u32(at + layout.firstInstance);
    batch.instanceCount = heap.u32(at + layout.instanceCount);
    batch.receivesShadow = (flags & abi.BATCH_RECEIVES_SHADOW) !== 0;
    batch.isMirrored = (flags & abi.BATCH_MIRRORED) !== 0;
    batch.glows = (flags & abi.BATCH_GLOWS) !== 0;
    batch.hasUvWindows = (flags & abi.BATCH_UV_WINDOWS) !== 0;
    batch.isAdditive = (flags & abi.BATCH_ADDITIVE) !== 0;
    batch.isOnTop = (flags & abi.BATCH_ON_TOP) !== 0;
    batch.clip =
      flags & abi.BATCH_CLIPPED ? readArea(heap, at + layout.clip, this.clip) : undefined;
    return batch;
  }
}

class LightReader implements ItemReader<FrameLight> {
  private readonly copy = new Copy(abi.frameLight.SIZE);
  private readonly light: FrameLight = {
    kind: 'directional',
    castsShadow: false,
    toLight: this.copy.floats(abi.frameLight.toLight),
    diffuse: this.copy.floats(abi.frameLight.diffuse),
    specular: this.copy.floats(abi.frameLight.specular),
    ground: this.copy.floats(abi.frameLight.ground),
    position: this.copy.floats(abi.frameLight.position),
    range: 0,
    coneCosine: 0,
    exponent: 0,
  };

  read(heap: Heap, at: Pointer): FrameLight {
    const { copy, light } = this;
    const layout = abi.frameLight;
    copy.take(heap, at);
    light.kind = lightKindNames[copy.word(layout.kind)];
    light.castsShadow = false;
    light.range = copy.f32[layout.range >> 2];
    light.coneCosine = copy.f32[layout.coneCosine >> 2];
    light.exponent = copy.f32[layout.exponent >> 2];
    return light;
  }
}

const listOfBatches = (): ListReader<Batch> =>
  new ListReader(abi.batch.SIZE, () => new BatchReader());

function createShadow(copy: Copy, batches: Batch[]): FrameShadow {
  const view = copy.floats(abi.frame.shadow + abi.frameShadow.view, 16);
  const projection = copy.floats(abi.frame.shadow + abi.frameShadow.projection, 16);
  return { batches, view, projection, mapSize: 0, normalOffset: 0, depthBias: 0, keptLight: 0 };
}

function createSky(copy: Copy): FrameSky {
  const vector = (name: keyof typeof abi.frameSky): Float32Array =>
    copy.floats(abi.frame.sky + abi.frameSky[name]);
  return {
    zenith: vector('zenith'),
    horizon: vector('horizon'),
    ground: vector('ground'),
    sun: vector('sun'),
    toSun: vector('toSun'),
    sunCosine: 0,
    haloExponent: 0,
  };
}

function createFrame(copy: Copy, lists: Pick<Frame, 'lights' | 'opaque' | 'blended'>): Frame {
  const { camera, surroundings, fog, clearColor } = abi.frame;
  return {
    target: 0,
    viewport: createArea(),
    samples: 0,
    clearColor: copy.floats(clearColor, 4),
    camera: {
      view: copy.floats(camera + abi.frameCamera.view, 16),
      projection: copy.floats(camera + abi.frameCamera.projection, 16),
      eye: copy.floats(camera + abi.frameCamera.eye),
    },
    ...lists,
    shadow: undefined,
    instances: {
      matrices: new Float32Array(),
      colors: new Float32Array(),
      uvWindows: undefined,
      shaderInstances: undefined,
      uniformRows: undefined,
    },
    surroundings: {
      zenith: copy.floats(surroundings + abi.frameSurroundings.zenith),
      horizon: copy.floats(surroundings + abi.frameSurroundings.horizon),
      ground: copy.floats(surroundings + abi.frameSurroundings.ground),
    },
    environment: undefined,
    sky: undefined,
    fog: { mode: 'none', color: copy.floats(fog + abi.fog.color), density: 0, start: 0, end: 0 },
    toneMapping: { curve: 'off', exposure: 0, contrast: 0 },
    glow: { intensity: 0, block: 0 },
    time: 0,
  };
}

export class FrameReader {
  private readonly copy = new Copy(abi.frame.SIZE);
  private readonly lights = new ListReader(abi.frameLight.SIZE, () => new LightReader());
  private readonly casters = listOfBatches();
  private readonly opaque = listOfBatches();
  private readonly blended = listOfBatches();
  private readonly matrices = new FloatView();
  private readonly colors = new FloatView();
  private readonly uvWindows = new FloatView();
  private readonly shaderInstances = new FloatView();
  private readonly uniformRows = new FloatView();
  private readonly shadow = createShadow(this.copy, this.casters.items);
  private readonly sky = createSky(this.copy);
  private readonly environment: FrameEnvironment = {
    light: 0,
    backdrop: undefined,
    intensity: 0,
    turn: this.copy.floats(abi.frame.environment + abi.frameEnvironment.turn, 2),
  };
  private readonly frame = createFrame(this.copy, {
    lights: this.lights.items,
    opaque: this.opaque.items,
    blended: this.blended.items,
  });

  constructor(private readonly heap: Heap) {}

  private readShadow(): FrameShadow | undefined {
    const { copy, shadow } = this;
    const at = abi.frame.shadow;
    const layout = abi.frameShadow;
    const count = copy.word(at + layout.batchCount);
    if (count === 0) {
      return undefined;
    }
    this.lights.items[copy.word(at + layout.light)].castsShadow = true;
    this.casters.read(this.heap, copy.word(at + layout.batches), count);
    shadow.mapSize = copy.word(at + layout.mapSize);
    shadow.normalOffset = copy.f32[(at + layout.normalOffset) >> 2];
    shadow.depthBias = copy.f32[(at + layout.depthBias) >> 2];
    shadow.keptLight = copy.f32[(at + layout.keptLight) >> 2];
    return shadow;
  }

  private readInstances(): void {
    const { copy } = this;
    const { instances } = this.frame;
    const { buffer } = this.heap.view;
    const count = copy.word(abi.frame.instanceCount);
    const windows = copy.word(abi.frame.uvWindows);
    instances.matrices = this.matrices.at(buffer, copy.word(abi.frame.matrices), 16 * count);
    instances.colors = this.colors.at(buffer, copy.word(abi.frame.colors), 4 * count);
    instances.uvWindows = windows ? this.uvWindows.at(buffer, windows, 4 * count) : undefined;
    const shaded = copy.word(abi.frame.shaderInstances);
    const floats = abi.MAX_UNIFORM_FLOATS * copy.word(abi.frame.uniformRowCount);
    instances.shaderInstances = shaded
      ? this.shaderInstances.at(buffer, shaded, 4 * count)
      : undefined;
    instances.uniformRows = shaded
      ? this.uniformRows.at(buffer, copy.word(abi.frame.uniformRows), floats)
      : undefined;
  }

  private readEnvironment(): FrameEnvironment | undefined {
    const { copy, environment } = this;
    const at = abi.frame.environment;
    const { used, hasBackdrop, light, backdrop, intensity } = abi.frameEnvironment;
    environment.light = copy.word(at + light);
    environment.backdrop = copy.bool(at + hasBackdrop) ? copy.word(at + backdrop) : undefined;
    environment.intensity = copy.f32[(at + intensity) >> 2];
    return copy.bool(at + used) ? environment : undefined;
  }

  private readAtmosphere(): void {
    const { copy, sky, frame } = this;
    const { fog, toneMapping, glow } = frame;
    const { f32 } = copy;
    const at = abi.frame;
    frame.environment = this.readEnvironment();
    frame.sky = copy.bool(at.sky + abi.frameSky.used) ? sky : undefined;
    sky.sunCosine = f32[(at.sky + abi.frameSky.sunCosine) >> 2];
    sky.haloExponent = f32[(at.sky + abi.frameSky.haloExponent) >> 2];
    fog.mode = fogModeNames[copy.word(at.fog + abi.fog.mode)];
    fog.density = f32[(at.fog + abi.fog.density) >> 2];
    fog.start = f32[(at.fog + abi.fog.start) >> 2];
    fog.end = f32[(at.fog + abi.fog.end) >> 2];
    toneMapping.curve = toneCurveNames[copy.word(at.toneMapping + abi.toneMapping.curve)];
    toneMapping.exposure = f32[(at.toneMapping + abi.toneMapping.exposure) >> 2];
    toneMapping.contrast = f32[(at.toneMapping + abi.toneMapping.contrast) >> 2];
    glow.intensity = f32[(at.glow + abi.frameGlow.intensity) >> 2];
    glow.block = copy.word(at.glow + abi.frameGlow.block);
  }

  read(at: Pointer): Frame {
    const { heap, copy, frame } = this;
    const layout = abi.frame;
    copy.take(heap, at);
    frame.target = copy.word(layout.target);
    frame.samples = copy.word(layout.samples);
    frame.time = copy.f32[layout.time >> 2];
    readArea(heap, at + layout.viewport, frame.viewport);
    this.lights.read(heap, copy.word(layout.lights), copy.word(layout.lightCount));
    this.opaque.read(heap, copy.word(layout.opaque), copy.word(layout.opaqueCount));
    this.blended.read(heap, copy.word(layout.blended), copy.word(layout.blendedCount));
    frame.shadow = this.readShadow();
    this.readInstances();
    this.readAtmosphere();
    return frame;
  }
}
