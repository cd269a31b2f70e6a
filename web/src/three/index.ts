// The Three.js adapter.
import * as THREE from 'three';
import type { Engine } from '../game/engines.js';
import type { Area } from '../heap.js';
import { FRAME_VECTORS, type Look } from '../render/look.js';
import {
  overlap,
  type Arrangement,
  type Draw,
  type Painter,
  type TargetOptions,
} from '../render/painter.js';
import type { GeometryData } from '../render/resources.js';
import type { ScreenPass } from '../render/screen-shaders.js';
import type { RenderEngine } from '../render/session.js';
import { aim, Lights } from './lights.js';
import { createMaterial, createTexture } from './materials.js';
import { Geometry } from './meshes.js';
import { Screen } from './screen.js';

interface Own {
  geometry: Geometry;
  texture: THREE.Texture;
  material: THREE.Material;
  target: THREE.WebGLRenderTarget;
}

const vectorOf = ({ x, y, width, height }: Area): THREE.Vector4 =>
  new THREE.Vector4(x, y, width, height);

/** Casters are on a layer that only the shadow's camera sees. */
const CASTER_LAYER = 1;

class ThreePainter implements Painter<Own> {
  readonly name = `Three.js r${THREE.REVISION}`;
  readonly canvas = document.createElement('canvas');
  readonly frameUniforms = new Float32Array(4 * FRAME_VECTORS.length);
  readonly createTexture = createTexture;
  private readonly renderer = new THREE.WebGLRenderer({
    canvas: this.canvas,
    alpha: true,
    depth: false,
  });
  readonly gl = this.renderer.getContext() as WebGL2RenderingContext;
  private readonly lights = new Lights(CASTER_LAYER);
  private readonly screen = new Screen();
  private readonly camera = new THREE.Camera();
  private readonly meshes = new THREE.Group();
  private readonly scene = new THREE.Scene().add(this.lights.group, this.meshes);
  private area: Area = { x: 0, y: 0, width: 0, height: 0 };

  constructor() {
    this.renderer.autoClear = this.renderer.sortObjects = false;
    this.renderer.shadowMap.enabled = true;
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  createGeometry(data: GeometryData): Geometry {
    return new Geometry(data);
  }

  createMaterial(look: Look, textures: THREE.Texture[]): THREE.Material {
    return createMaterial(look, textures, {
      seamFrame: { value: this.frameUniforms },
      seamSpeculars: { value: this.lights.speculars },
    });
  }

  createTarget({ width, height, samples, isPrecise }: TargetOptions): THREE.WebGLRenderTarget {
    const hasHalfFloats = isPrecise && this.renderer.extensions.has('EXT_color_buffer_float');
    return new THREE.WebGLRenderTarget(width, height, {
      samples: samples > 1 ? samples : 0,
      depthBuffer: !isPrecise,
      resolveDepthBuffer: true,
      type: hasHalfFloats ? THREE.HalfFloatType : THREE.UnsignedByteType,
    });
  }

  private bind(target: THREE.WebGLRenderTarget, area: Area): void {
    this.area = area;
    target.viewport.copy(vectorOf(area));
    target.scissor.copy(target.viewport);
    target.scissorTest = true;
    this.renderer.setRenderTarget(target);
  }

  clear(target: THREE.WebGLRenderTarget, area: Area, color: ArrayLike<number>): void {
    const { buffers } = this.renderer.state;
    this.bind(target, area);
    // Past Three's own setter, which would convert the colour and multiply its alpha in again.
    buffers.color.setClear(color[0], color[1], color[2], color[3], false);
    buffers.depth.setMask(true);
    this.renderer.clear();
  }

  private add(draw: Draw<Own>, { instances }: Arrangement<Own>, isCaster: boolean): void {
    const columns = isCaster ? { matrices: instances.matrices } : instances;
    const mesh = draw.geometry.meshes.take().fill(draw.material, columns, draw.first, draw.count);
    mesh.castShadow = isCaster;
    mesh.layers.set(isCaster ? CASTER_LAYER : 0);
    mesh.onBeforeRender = () => {
      this.renderer.state.scissor(vectorOf(overlap(this.area, draw.clip)));
    };
    this.meshes.add(mesh);
  }

  arrange(arrangement: Arrangement<Own>): void {
    const { casters, draws } = arrangement;
    aim(this.camera, arrangement.camera);
    this.lights.set(arrangement.lights, arrangement.shadow);
    this.meshes.clear();
    [...casters, ...draws].forEach((draw) => {
      draw.geometry.meshes.reset();
    });
    casters.forEach((draw) => {
      this.add(draw, arrangement, true);
    });
    draws.forEach((draw) => {
      this.add(draw, arrangement, false);
    });
  }

  render(target: THREE.WebGLRenderTarget, area: Area): void {
    this.bind(target, area);
    this.renderer.render(this.scene, this.camera);
  }

  runPass(
    pass: ScreenPass,
    values: number[],
    source: Own['target'] | undefined,
    target: Own['target'] | undefined,
    area: Area,
  ): void {
    if (target) {
      this.bind(target, area);
    } else {
      if (this.canvas.width !== area.width || this.canvas.height !== area.height) {
        this.renderer.setSize(area.width, area.height, false);
      }
      this.renderer.setRenderTarget(null);
    }
    this.screen.run(this.renderer, pass, values, source?.texture);
  }

  read(target: THREE.WebGLRenderTarget, pixels: Uint8Array): void {
    this.renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, pixels);
  }

  dispose(): void {
    this.lights.dispose();
    this.screen.dispose();
    this.renderer.dispose();
    // Three keeps a few objects of its own until its context goes.
    this.renderer.forceContextLoss();
    this.canvas.remove();
  }
}

export function load(): Promise<RenderEngine> {
  return Promise.resolve(new ThreePainter());
}

export const three = (): Engine<'renderer'> => ({
  role: 'renderer',
  loaders: { three: () => Promise.resolve({ load }) },
  adapter: ({ c }) => c.threeAdapter(),
});
