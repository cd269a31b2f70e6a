// The Three.js adapter.
import * as THREE from 'three';
import type { Engine } from '../game/engines.js';
import type { PixelArea as Area, RenderEngine } from '../render/adapter.js';
import { FRAME_VECTORS, type Look } from '../render/look.js';
import { overlap, type Arrangement, type Painter, type TargetOptions } from '../render/painter.js';
import type { ScreenPass } from '../render/screen-shaders.js';
import { engineOf } from '../render/session.js';
import { fillRows, heightOfRows, ROWS_WIDTH } from '../render/uniform-rows.js';
import type { Vertices } from '../render/vertices.js';
import { createWebGlCanvas } from '../render/webgl.js';
import { Crowd } from './crowd.js';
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

const setTo = (vector: THREE.Vector4, { x, y, width, height }: Area): THREE.Vector4 =>
  vector.set(x, y, width, height);

/** Casters are on a layer that only the shadow's camera sees. */
const CASTER_LAYER = 1;

class ThreePainter implements Painter<Own> {
  readonly name = `Three.js r${THREE.REVISION}`;
  readonly canvas = createWebGlCanvas('Three.js');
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
  readonly passUniforms = this.screen.values;
  private readonly scissor = new THREE.Vector4();
  private readonly camera = new THREE.Camera();
  private readonly meshes = new Crowd();
  private readonly scene = new THREE.Scene().add(this.lights.group, this.meshes);
  private readonly rows: THREE.IUniform<THREE.DataTexture | null> = { value: null };
  private readonly tiles: THREE.IUniform<THREE.Texture | null> = { value: null };
  private rowTexels: Float32Array = new Float32Array();
  private area: Area = { x: 0, y: 0, width: 0, height: 0 };

  constructor() {
    this.renderer.autoClear = this.renderer.sortObjects = false;
    this.renderer.shadowMap.enabled = true;
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  createGeometry(data: Vertices): Geometry {
    return new Geometry(data, (clip) => {
      this.renderer.state.scissor(setTo(this.scissor, overlap(this.area, clip)));
    });
  }

  createMaterial(look: Look, textures: THREE.Texture[]): THREE.Material {
    return createMaterial(look, textures, {
      seamFrame: { value: this.frameUniforms },
      seamSpeculars: { value: this.lights.speculars },
      seamRows: this.rows,
      seamTiles: this.tiles,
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
    setTo(target.viewport, area);
    target.scissor.copy(target.viewport);
    target.scissorTest = true;
    this.renderer.setRenderTarget(target);
  }

  clear(target: THREE.WebGLRenderTarget, area: Area, color: Float32Array): void {
    const { buffers } = this.renderer.state;
    this.bind(target, area);
    // Past Three's own setter, which would convert the colour and multiply its alpha in again.
    buffers.color.setClear(color[0], color[1], color[2], color[3], false);
    buffers.depth.setMask(true);
    this.renderer.clear();
  }

  private setRows(rows: Float32Array): void {
    const texels = fillRows(this.rowTexels, rows);
    if (!this.rows.value || texels !== this.rowTexels) {
      this.rowTexels = texels;
      this.rows.value?.dispose();
      this.rows.value = new THREE.DataTexture(
        texels,
        ROWS_WIDTH,
        heightOfRows(texels),
        THREE.RGBAFormat,
        THREE.FloatType,
      );
    }
    this.rows.value.needsUpdate = true;
  }

  arrange({ camera, lights, shadow, environment, instances, draws }: Arrangement<Own>): void {
    this.tiles.value = environment ?? null;
    aim(this.camera, camera);
    if (instances.uniformRows) {
      this.setRows(instances.uniformRows);
    }
    if (lights) {
      this.lights.set(lights, shadow);
    }
    for (let index = 0; index < draws.count; index++) {
      draws.items[index].geometry.meshes.reset();
    }
    this.meshes.reset();
    for (let index = 0; index < draws.count; index++) {
      const draw = draws.items[index];
      const mesh = draw.geometry.meshes.take().fill(draw, instances);
      mesh.castShadow = draw.look.pass === 'shadow';
      mesh.layers.set(mesh.castShadow ? CASTER_LAYER : 0);
      this.meshes.admit(mesh);
    }
  }

  render(target: THREE.WebGLRenderTarget, area: Area): void {
    this.bind(target, area);
    this.renderer.render(this.scene, this.camera);
  }

  runPass(
    pass: ScreenPass,
    source: Own['target'] | Own['texture'] | undefined,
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
    this.screen.run(this.renderer, pass, source && 'texture' in source ? source.texture : source);
  }

  read(target: THREE.WebGLRenderTarget, pixels: Uint8Array): void {
    this.renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, pixels);
  }

  dispose(): void {
    this.lights.dispose();
    this.rows.value?.dispose();
    this.screen.dispose();
    this.renderer.dispose();
    // Three keeps a few objects of its own until its context goes.
    this.renderer.forceContextLoss();
    this.canvas.remove();
  }
}

export function load(): Promise<RenderEngine> {
  return Promise.resolve().then(() => engineOf(new ThreePainter()));
}

export const three = (): Engine<'renderer'> => ({
  role: 'renderer',
  loaders: { three: () => Promise.resolve({ load }) },
  adapter: ({ c }) => c.threeAdapter(),
});
