// The Babylon.js adapter.
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { type Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { type SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Engine as Choice } from '../game/engines.js';
import type { Area } from '../heap.js';
import { FRAME_VECTORS, type Look } from '../render/look.js';
import {
  overlap,
  type Arrangement,
  type Draw,
  type Painter,
  type TargetOptions,
} from '../render/painter.js';
import type { GeometryData, MapData, TextureData } from '../render/resources.js';
import type { ScreenPass } from '../render/screen-shaders.js';
import type { RenderEngine } from '../render/session.js';
import { Lights } from './lights.js';
import { createTexture, Surface } from './materials.js';
import { Geometry } from './meshes.js';
import { Screen } from './screen.js';

interface Own {
  geometry: Geometry;
  texture: Texture;
  material: Surface;
  target: RenderTargetTexture;
}

class FrameCamera extends Camera {
  view = Matrix.Identity();

  override _getViewMatrix(): Matrix {
    return this.view;
  }
}

const inGivenOrder = (a: SubMesh, b: SubMesh): number =>
  a.getMesh().alphaIndex - b.getMesh().alphaIndex;

/** Babylon's viewports are shares of the target. The nudge keeps them from rounding down. */
function viewportOf(
  { x, y, width, height }: Area,
  size: { width: number; height: number },
): Viewport {
  const nudge = 0.01;
  return new Viewport(
    (x + nudge) / size.width,
    (y + nudge) / size.height,
    (width + nudge) / size.width,
    (height + nudge) / size.height,
  );
}

async function until(holds: () => boolean): Promise<void> {
  while (!holds()) {
    await new Promise((resolve) => setTimeout(resolve));
  }
}

function createEngine(canvas: HTMLCanvasElement): Engine {
  const engine = new Engine(canvas, false, {
    alpha: true,
    premultipliedAlpha: true,
    depth: false,
    stencil: false,
    audioEngine: false,
    loseContextOnDispose: true,
  });
  // Sixteen lights are more uniform blocks than WebGL promises.
  engine.disableUniformBuffers = true;
  // A frame is drawn whole when C asks for it, so it cannot wait for a shader.
  engine.getCaps().parallelShaderCompile = undefined;
  canvas.removeAttribute('tabindex');
  return engine;
}

class BabylonPainter implements Painter<Own> {
  readonly name = `Babylon.js ${Engine.Version}`;
  readonly canvas = document.createElement('canvas');
  readonly frameUniforms = new Float32Array(4 * FRAME_VECTORS.length);
  private readonly engine = createEngine(this.canvas);
  readonly gl = this.engine._gl;
  private readonly scene = new Scene(this.engine, { virtual: true });
  private readonly camera = new FrameCamera('camera', Vector3.Zero(), this.scene);
  private readonly lights = new Lights(this.scene);
  private readonly screen = new Screen(this.engine);
  private shown: Mesh[] = [];
  private area: Area = { x: 0, y: 0, width: 0, height: 0 };
  private isRebuilding = false;

  constructor() {
    const { engine, scene } = this;
    scene.detachControl();
    scene.autoClear = scene.autoClearDepthAndStencil = false;
    scene.setRenderingAutoClearDepthStencil(0, false);
    scene.setRenderingOrder(0, inGivenOrder, inGivenOrder, inGivenOrder);
    engine.onContextLostObservable.add(() => (this.isRebuilding = true));
    engine.onContextRestoredObservable.add(() => {
      engine.getCaps().parallelShaderCompile = undefined;
      void until(() => engine.areAllEffectsReady()).then(() => (this.isRebuilding = false));
    });
  }

  get isLost(): boolean {
    return this.isRebuilding || this.gl.isContextLost();
  }

  /** Babylon imports the text of its shaders when they are first used. */
  async loadShaders(): Promise<void> {
    const probe = this.createGeometry({
      attributes: new Map([['position', new Float32Array(9)]]),
      vertexCount: 3,
      indices: Uint32Array.of(0, 1, 2),
      topology: 0,
    });
    const material = new StandardMaterial('probe', this.scene);
    await material.forceCompilationAsync(probe.meshes.take().mesh);
    await until(() => this.lights.isLoaded);
    probe.dispose();
    material.dispose();
  }

  private cutTo({ x, y, width, height }: Area): void {
    this.engine.enableScissor(x, y, width, height);
  }

  createGeometry(data: GeometryData): Geometry {
    return new Geometry(data, this.scene, (clip) => {
      this.cutTo(overlap(this.area, clip));
    });
  }

  createTexture(data: TextureData, map: MapData): Texture {
    return createTexture(data, map, this.scene);
  }
  createMaterial(look: Look, textures: Texture[]): Surface {
    return new Surface(look, textures, this.scene, this.frameUniforms);
  }

  createTarget({ width, height, samples, isPrecise }: TargetOptions): RenderTargetTexture {
    const hasHalfFloats = isPrecise && this.engine.getCaps().textureHalfFloatRender;
    const target = new RenderTargetTexture('target', { width, height }, this.scene, {
      samples,
      generateDepthBuffer: !isPrecise,
      samplingMode: Texture.BILINEAR_SAMPLINGMODE,
      type: hasHalfFloats ? Constants.TEXTURETYPE_HALF_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE,
    });
    target.wrapU = target.wrapV = Texture.CLAMP_ADDRESSMODE;
    target.skipInitialClear = true;
    return target;
  }

  /** Unbinding resolves a target's samples, all of them since the scissor is off by then. */
  private within(target: RenderTargetTexture, area: Area, work: () => void): void {
    const { renderTarget } = target;
    if (renderTarget) {
      this.engine.bindFramebuffer(renderTarget);
      this.engine.setViewport(viewportOf(area, target.getSize()));
      work();
      this.engine.disableScissor();
      this.engine.bindFramebuffer(renderTarget);
      this.engine.unBindFramebuffer(renderTarget);
    }
  }

  clear(target: RenderTargetTexture, area: Area, color: ArrayLike<number>): void {
    this.within(target, area, () => {
      this.cutTo(area);
      this.engine.setDepthWrite(true);
      this.engine.clear(Color4.FromArray(color), true, true);
    });
  }

  private place(draw: Draw<Own>, { instances }: Arrangement<Own>, order: number): Mesh {
    const batch = draw.geometry.meshes.take();
    const { material, look } = draw.material;
    const isCaster = look.pass === 'shadow';
    batch.fill(isCaster ? { matrices: instances.matrices } : instances, draw.first, draw.count);
    batch.clip = draw.clip;
    // No camera sees layer 0, but the shadow map does not ask.
    return Object.assign(batch.mesh, {
      material,
      isVisible: true,
      alphaIndex: order,
      layerMask: isCaster ? 0 : 1,
      receiveShadows: look.features.receivesShadow,
    });
  }

  arrange(arrangement: Arrangement<Own>): void {
    const { camera, casters, draws } = arrangement;
    const all = [...casters, ...draws];
    this.camera.view = Matrix.FromArray(camera.view);
    this.camera.getViewMatrix(true);
    this.camera.freezeProjectionMatrix(Matrix.FromArray(camera.projection));
    this.shown.forEach((mesh) => (mesh.isVisible = false));
    all.forEach((draw) => {
      draw.geometry.meshes.reset();
    });
    this.shown = all.map((draw, order) => this.place(draw, arrangement, order));
    this.lights.set(arrangement.lights, arrangement.shadow, this.shown.slice(0, casters.length));
  }

  render(target: RenderTargetTexture, area: Area): void {
    this.area = area;
    this.camera.outputRenderTarget = target;
    this.camera.viewport = viewportOf(area, target.getSize());
    this.within(target, area, () => {
      this.scene.render(false, true);
    });
  }

  runPass(
    pass: ScreenPass,
    values: number[],
    source: Own['target'] | undefined,
    target: Own['target'] | undefined,
    area: Area,
  ): void {
    if (target) {
      this.within(target, area, () => {
        this.screen.run(pass, values, source);
      });
      return;
    }
    this.engine.setSize(area.width, area.height);
    this.engine.restoreDefaultFramebuffer();
    this.engine.setViewport(viewportOf(area, area));
    this.screen.run(pass, values, source);
  }

  read(target: RenderTargetTexture, pixels: Uint8Array): void {
    target._readPixelsSync(0, 0, pixels);
  }

  dispose(): void {
    this.screen.dispose();
    this.scene.dispose();
    this.engine.dispose();
    this.canvas.remove();
  }
}

export async function load(): Promise<RenderEngine> {
  const painter = new BabylonPainter();
  await painter.loadShaders();
  return painter;
}

export const babylon = (): Choice<'renderer'> => ({
  role: 'renderer',
  loaders: { babylon: () => Promise.resolve({ load }) },
  adapter: ({ c }) => c.babylonAdapter(),
});
