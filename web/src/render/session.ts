// The render adapter of Three.js and of Babylon.js: its targets, and the order of a frame.
import { Table } from '../table.js';
import type {
  Frame,
  GeometryData,
  MaterialData,
  PixelArea,
  RenderAdapter,
  RenderEngine,
  ShaderData,
  ShownLayer,
  TextureData,
  VertexData,
} from './adapter.js';
import { LayerCanvases } from './layer-canvases.js';
import { isLit, numbered } from './look.js';
import type { Arrangement, Draw, Kinds, Painter } from './painter.js';
import { copyRows } from './resources.js';
import { Pool } from './reuse.js';
import * as passes from './screen-shaders.js';
import { ONLY, Store } from './store.js';
import { packBackdrop, packFrame, packGlow, packSky } from './uniforms.js';
import { move, verticesOf } from './vertices.js';

const MOST_SAMPLES = 4;
const TRANSPARENT = new Float32Array(4);
const ACROSS = Float32Array.of(1, 0);
const DOWN = Float32Array.of(0, 1);

function capabilitiesOf({ name, gl }: Painter<Kinds>): Required<RenderAdapter['capabilities']> {
  const unmasked = gl.getExtension('WEBGL_debug_renderer_info');
  const device = String(gl.getParameter(unmasked?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  return {
    device: `${name} on ${device}`,
    hardware: !/llvmpipe|swiftshader|software/i.test(device),
    maxSamples: MOST_SAMPLES,
    pixels: true,
    shadows: true,
    blending: true,
    textures: true,
    vertexColors: true,
    metallicRoughness: true,
    lines: true,
    localLights: true,
    sky: true,
    fog: true,
    toneMapping: true,
    glow: true,
    layers: true,
    shaders: true,
    environment: true,
  };
}

/** The engine's side of an image. It is made when first drawn: most layers are empty. */
class Sheet {
  current?: Kinds['target'] = undefined;
  private width = 0;
  private height = 0;
  private samples = 0;

  constructor(
    private readonly painter: Painter<Kinds>,
    private readonly isPrecise = false,
  ) {}

  /** Another size, or other samples, than last time lose the image. */
  fit({ width, height }: PixelArea, samples = 1): Kinds['target'] {
    if (
      !this.current ||
      width !== this.width ||
      height !== this.height ||
      samples !== this.samples
    ) {
      this.dispose();
      this.current = this.painter.createTarget({
        width,
        height,
        samples,
        isPrecise: this.isPrecise,
      });
      Object.assign(this, { width, height, samples });
    }
    return this.current;
  }

  dispose(): void {
    this.current?.dispose();
    this.current = undefined;
  }
}

interface Target {
  whole: PixelArea;
  sheet: Sheet;
}

function drawsLight({ items, count }: Pool<Draw<Kinds>>): boolean {
  for (let index = 0; index < count; index++) {
    if (isLit(items[index].look.features)) {
      return true;
    }
  }
  return false;
}

class Session implements RenderAdapter {
  readonly capabilities: RenderAdapter['capabilities'];
  private readonly store: Store<Kinds>;
  private readonly targets = new Table<Target>();
  private readonly canvases: LayerCanvases;
  /** The glow, and the two that blur it over `cells`. */
  private readonly glowSheets: Sheet[];
  private readonly cells = { x: 0, y: 0, width: 0, height: 0 };
  private readonly arrangement: Arrangement<Kinds> = {
    camera: { view: new Float32Array(16), projection: new Float32Array(16) },
    lights: undefined,
    shadow: undefined,
    environment: undefined,
    instances: { matrices: new Float32Array(), colors: new Float32Array() },
    draws: new Pool(() => ({}) as Draw<Kinds>),
  };

  constructor(private readonly painter: Painter<Kinds>) {
    this.capabilities = capabilitiesOf(painter);
    this.store = new Store(painter);
    this.canvases = new LayerCanvases(painter.canvas, this.fillCanvas.bind(this));
    this.glowSheets = [new Sheet(painter), new Sheet(painter, true), new Sheet(painter, true)];
  }

  // ---- Resources ----

  setGeometry(id: number, data: GeometryData): void {
    this.store.geometries.replace(id, verticesOf(data));
  }

  moveVertices(id: number, data: VertexData): void {
    const geometry = this.store.geometries.get(id);
    const names = move(geometry.data, data);
    geometry.variants.get(ONLY)?.moved(names);
  }

  freeGeometry(id: number): void {
    this.store.geometries.replace(id);
  }

  setMaterial(id: number, data: MaterialData): void {
    this.store.materials.replace(id, data);
  }

  freeMaterial(id: number): void {
    this.store.materials.replace(id);
  }

  setTexture(id: number, data: TextureData): void {
    this.store.textureChanged(id);
    this.store.textures.replace(id, data);
  }

  updateTexture(id: number, area: PixelArea, pixels: Uint8Array, stride: number): void {
    this.store.textureChanged(id);
    copyRows(this.store.textures.get(id).data.levels[0], area, pixels, stride);
  }

  freeTexture(id: number): void {
    this.store.textures.replace(id);
  }

  setShader(id: number, data: ShaderData): void {
    this.store.shaders.set(id, numbered(data));
  }

  freeShader(id: number): void {
    this.store.shaders.take(id);
  }

  setTarget(id: number, width: number, height: number): void {
    const largest = this.painter.gl.getParameter(this.painter.gl.MAX_TEXTURE_SIZE) as number | null;
    if (Math.max(width, height) > (largest ?? Infinity)) {
      throw new Error(
        `an image of ${width} x ${height} is past this browser's limit of ${largest} a side`,
      );
    }
    this.targets.find(id)?.sheet.dispose();
    this.targets.set(id, { whole: { x: 0, y: 0, width, height }, sheet: new Sheet(this.painter) });
  }

  freeTarget(id: number): void {
    this.targets.take(id)?.sheet.dispose();
    this.canvases.forget(id);
  }

  // ---- Frames ----

  private arrange(frame: Frame): void {
    const { store, arrangement } = this;
    const { camera, draws } = arrangement;
    camera.view.set(frame.camera.view);
    camera.projection.set(frame.camera.projection);
    for (let index = 1; index < 16; index += 4) {
      camera.projection[index] *= -1;
    }
    draws.reset();
    if (frame.shadow) {
      store.addDraws(draws, frame.shadow.batches, 'shadow');
    }
    store.addDraws(draws, frame.opaque, 'opaque');
    store.addDraws(draws, frame.blended, 'blended');
    arrangement.lights = drawsLight(draws) ? frame.lights : undefined;
    arrangement.shadow = frame.shadow;
    arrangement.environment = frame.environment && store.tilesOf(frame.environment.light);
    arrangement.instances = frame.instances;
    this.painter.arrange(arrangement);
  }

  /** The scene is drawn again, with each surface showing only what it gives off. */
  private addGlow(frame: Frame, image: Kinds['target'], whole: PixelArea, area: PixelArea): void {
    const { painter, cells, glowSheets } = this;
    cells.width = Math.ceil(area.width / frame.glow.block);
    cells.height = Math.ceil(area.height / frame.glow.block);
    const glow = glowSheets[0].fit(whole);
    const first = glowSheets[1].fit(cells);
    const second = glowSheets[2].fit(cells);
    packFrame(painter.frameUniforms, frame, true);
    painter.clear(glow, area, TRANSPARENT);
    painter.render(glow, area);
    packGlow(painter.passUniforms, frame, area);
    painter.runPass(passes.GATHER_GLOW, glow, first, cells);
    painter.passUniforms.set(ACROSS);
    painter.runPass(passes.BLUR_GLOW, first, second, cells);
    painter.passUniforms.set(DOWN);
    painter.runPass(passes.BLUR_GLOW, second, first, cells);
    packGlow(painter.passUniforms, frame, area);
    painter.runPass(passes.ADD_GLOW, first, image, area);
  }

  draw(frame: Frame): void {
    const { painter } = this;
    const { whole, sheet } = this.targets.get(frame.target);
    const area = frame.viewport.width > 0 ? frame.viewport : whole;
    if (painter.isLost || area.height === 0) {
      return;
    }
    const image = sheet.fit(whole, frame.samples > 1 ? MOST_SAMPLES : 1);
    painter.clear(image, area, frame.clearColor);
    if (frame.environment?.backdrop !== undefined) {
      packBackdrop(painter.passUniforms, frame.environment, frame, area);
      painter.runPass(passes.BACKDROP, this.store.tilesOf(frame.environment.backdrop), image, area);
    } else if (frame.sky) {
      packSky(painter.passUniforms, frame.sky, frame, area);
      painter.runPass(passes.SKY, undefined, image, area);
    }
    this.arrange(frame);
    packFrame(painter.frameUniforms, frame, false);
    painter.render(image, area);
    if (frame.glow.intensity > 0) {
      this.addGlow(frame, image, whole, area);
    }
  }

  composite(id: number, sources: readonly number[]): void {
    const { whole, sheet } = this.targets.get(id);
    if (this.painter.isLost) {
      return;
    }
    const image = sheet.fit(whole);
    this.painter.clear(image, whole, TRANSPARENT);
    for (const source of sources.flatMap((each) => this.targets.get(each).sheet.current ?? [])) {
      this.painter.runPass(passes.LAY_OVER, source, image, whole);
    }
  }

  finish(): void {
    this.painter.gl.finish();
  }

  private fillCanvas(id: number): void {
    const { sheet, whole } = this.targets.get(id);
    if (sheet.current) {
      this.painter.runPass(passes.TURN_UPRIGHT, sheet.current, undefined, whole);
    }
  }

  present(layers: readonly ShownLayer[]): void {
    if (!this.painter.isLost) {
      this.canvases.show(layers);
    }
  }

  readPixels(id: number, pixels: Uint8Array): void {
    const { sheet } = this.targets.get(id);
    if (!sheet.current || this.painter.isLost) {
      throw new Error('there is no image to read');
    }
    this.painter.read(sheet.current, pixels);
  }

  dispose(): void {
    this.targets.entries().forEach(([id]) => {
      this.freeTarget(id);
    });
    this.glowSheets.forEach((sheet) => {
      sheet.dispose();
    });
    this.store.dispose();
  }
}

/** All the adapters of one engine share its painter, and so its context. */
export const engineOf = (painter: Painter<Kinds>): RenderEngine => ({
  createAdapter: () => new Session(painter),
  get isLost() {
    return painter.isLost;
  },
  dispose() {
    painter.dispose();
  },
});
