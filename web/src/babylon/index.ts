// The Babylon.js adapter.
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { type Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { type Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { type SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Engine as Choice } from '../game/engines.js';
import type {
  FrameInstances,
  PixelArea as Area,
  RenderEngine,
  SamplerData,
  TextureData,
} from '../render/adapter.js';
import type { Look } from '../render/look.js';
import {
  overlap,
  type Arrangement,
  type Draw,
  type Painter,
  type TargetOptions,
} from '../render/painter.js';
import type { ScreenPass } from '../render/screen-shaders.js';
import { engineOf } from '../render/session.js';
import type { Vertices } from '../render/vertices.js';
import { createWebGlCanvas } from '../render/webgl.js';
import { Inputs, SharedInputs } from './inputs.js';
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
  readonly view = Matrix.Identity();
  readonly projection = Matrix.Identity();

  override _getViewMatrix(): Matrix {
    return this.view;
  }
}

const inGivenOrder = (a: SubMesh, b: SubMesh): number =>
  a.getMesh().alphaIndex - b.getMesh().alphaIndex;

/** Babylon's viewports are shares of the target. The nudge keeps them from rounding down. */
function fit(viewport: Viewport, area: Area, size: { width: number; height: number }): Viewport {
  const nudge = 0.01;
  viewport.x = (area.x + nudge) / size.width;
  viewport.y = (area.y + nudge) / size.height;
  viewport.width = (area.width + nudge) / size.width;
  viewport.height = (area.height + nudge) / size.height;
  return viewport;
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
  readonly canvas = createWebGlCanvas('Babylon.js');
  private readonly engine = createEngine(this.canvas);
  readonly gl = this.engine._gl;
  private readonly scene = new Scene(this.engine, { virtual: true });
  private readonly inputs = new SharedInputs(this.scene);
  readonly frameUniforms = this.inputs.frame;
  private readonly camera = new FrameCamera('camera', Vector3.Zero(), this.scene);
  private readonly lights = new Lights(this.scene);
  private readonly screen = new Screen(this.engine);
  readonly passUniforms = this.screen.values;
  private readonly color = new Color4();
  /** The first `shownCount` are visible. */
  private readonly shown: Mesh[] = [];
  private shownCount = 0;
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
      topology: 'triangles',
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

  createGeometry(data: Vertices): Geometry {
    return new Geometry(data, this.scene, (clip) => {
      this.cutTo(overlap(this.area, clip));
    });
  }

  createTexture(data: TextureData, map: SamplerData): Texture {
    return createTexture(data, map, this.scene);
  }
  createMaterial(look: Look, textures: Texture[]): Surface {
    return new Surface(
      new Inputs(look, textures, this.inputs),
      this.scene,
      this.lights.toShadowClip,
    );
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

  private bind(target: RenderTargetTexture, area: Area): void {
    if (target.renderTarget) {
      this.engine.bindFramebuffer(target.renderTarget);
      this.engine.setViewport(fit(this.camera.viewport, area, target.getSize()));
    }
  }

  /** This resolves a target's samples, all of them since the scissor is off by then. */
  private unbind({ renderTarget }: RenderTargetTexture): void {
    this.engine.disableScissor();
    if (renderTarget) {
      this.engine.bindFramebuffer(renderTarget);
      this.engine.unBindFramebuffer(renderTarget);
    }
  }

  clear(target: RenderTargetTexture, area: Area, color: Float32Array): void {
    this.bind(target, area);
    this.cutTo(area);
    this.engine.setDepthWrite(true);
    this.engine.clear(this.color.fromArray(color), true, true);
    this.unbind(target);
  }

  private place(draw: Draw<Own>, instances: FrameInstances, order: number): Mesh {
    const mesh = draw.geometry.meshes.take().fill(draw, instances);
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- It is a Material through a mixin.
    mesh.material = draw.material.material;
    mesh.isVisible = true;
    mesh.alphaIndex = order;
    // No camera sees layer 0, but the shadow map does not ask.
    mesh.layerMask = draw.look.pass === 'shadow' ? 0 : 1;
    mesh.receiveShadows = draw.look.features.receivesShadow;
    return mesh;
  }

  private aim({ view, projection }: Arrangement<Own>['camera']): void {
    const { camera } = this;
    Matrix.FromArrayToRef(view, 0, camera.view);
    Matrix.FromArrayToRef(projection, 0, camera.projection);
    camera.getViewMatrix(true);
    camera.freezeProjectionMatrix(camera.projection);
  }

  arrange({ camera, lights, shadow, environment, instances, draws }: Arrangement<Own>): void {
    this.inputs.tiles = environment ?? null;
    const { shown } = this;
    let casters = 0;
    this.aim(camera);
    if (instances.uniformRows) {
      this.inputs.setRows(instances.uniformRows);
    }
    for (let index = 0; index < this.shownCount; index++) {
      shown[index].isVisible = false;
    }
    for (let index = 0; index < draws.count; index++) {
      draws.items[index].geometry.meshes.reset();
      casters += Number(draws.items[index].look.pass === 'shadow');
    }
    for (let index = 0; index < draws.count; index++) {
      shown[index] = this.place(draws.items[index], instances, index);
    }
    this.shownCount = draws.count;
    if (lights) {
      this.lights.set(lights);
    }
    if (lights && shadow) {
      this.lights.cast(shadow, shown, casters);
    }
  }

  render(target: RenderTargetTexture, area: Area): void {
    this.area = area;
    this.camera.outputRenderTarget = target;
    this.bind(target, area);
    this.scene.render(false, true);
    this.unbind(target);
  }

  runPass(
    pass: ScreenPass,
    source: Own['target'] | Own['texture'] | undefined,
    target: Own['target'] | undefined,
    area: Area,
  ): void {
    if (target) {
      this.bind(target, area);
      this.screen.run(pass, source);
      this.unbind(target);
      return;
    }
    this.engine.setSize(area.width, area.height);
    this.engine.restoreDefaultFramebuffer();
    this.engine.setViewport(fit(this.camera.viewport, area, area));
    this.screen.run(pass, source);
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
  return engineOf(painter);
}

export const babylon = (): Choice<'renderer'> => ({
  role: 'renderer',
  loaders: { babylon: () => Promise.resolve({ load }) },
  adapter: ({ c }) => c.babylonAdapter(),
});
