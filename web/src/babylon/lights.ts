// A frame's lights and shadow as Babylon's own.
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { type Light as BabylonLight } from '@babylonjs/core/Lights/light.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { type Scene } from '@babylonjs/core/scene.js';
import type { FrameLight as Light, FrameShadow as Shadow } from '../render/adapter.js';
import { cut, Pool } from '../render/reuse.js';

/** Babylon leaves a light's specular colour out of a shader if it was black at the time. */
const NEVER_BLACK = 1e-9;

/** A generator whose view is the frame's, and whose casters change without touching any material. */
class FrameShadows extends ShadowGenerator {
  readonly toClip = Matrix.Identity();
  readonly casters: Mesh[] = [];
  private readonly getCasters = (): Mesh[] => this.casters;
  private readonly view = Matrix.Identity();
  private readonly projection = Matrix.Identity();

  /** Its shaders arrive by a dynamic import, and a frame cannot wait for them. */
  get isLoaded(): boolean {
    return (this as unknown as { _shadersLoaded: boolean })._shadersLoaded;
  }

  override getTransformMatrix(): Matrix {
    return this.toClip;
  }

  /** `anyMesh` keeps the list from being empty, which would turn receivers' shadows off. */
  draw(shadow: Shadow, anyMesh: Mesh): void {
    if (this.mapSize !== shadow.mapSize) {
      this.mapSize = shadow.mapSize;
    }
    const map = this.getShadowMap();
    if (map && map.renderList?.length !== 1) {
      map.renderList = [anyMesh];
    }
    if (map) {
      map.getCustomRenderList = this.getCasters;
      map.refreshRate = RenderTargetTexture.REFRESHRATE_RENDER_ONCE;
    }
    Matrix.FromArrayToRef(shadow.view, 0, this.view);
    Matrix.FromArrayToRef(shadow.projection, 0, this.projection);
    this.view.multiplyToRef(this.projection, this.toClip);
  }
}

function enable(light: BabylonLight, isEnabled: boolean): void {
  if (light.isEnabled(false) !== isEnabled) {
    light.setEnabled(isEnabled);
  }
}

/** Turns on those that were taken and off the others, and makes the pool ready for the next frame. */
function settle(pool: Pool<BabylonLight>): void {
  for (let index = 0; index < pool.items.length; index++) {
    enable(pool.items[index], index < pool.count);
  }
  pool.reset();
}

export class Lights {
  private readonly caster: DirectionalLight;
  private readonly shadows: FrameShadows;
  private readonly anyMesh: Mesh;
  private readonly directionals: Pool<DirectionalLight>;
  private readonly hemispherics: Pool<HemisphericLight>;
  private readonly points: Pool<PointLight>;
  private readonly spots: Pool<SpotLight>;

  constructor(scene: Scene) {
    this.directionals = new Pool(() => new DirectionalLight('sun', Vector3.Down(), scene));
    this.hemispherics = new Pool(() => new HemisphericLight('sky', Vector3.Up(), scene));
    this.points = new Pool(() => new PointLight('bulb', Vector3.Zero(), scene));
    this.spots = new Pool(() => new SpotLight('spot', Vector3.Zero(), Vector3.Down(), 1, 1, scene));
    this.caster = new DirectionalLight('caster', Vector3.Down(), scene);
    this.anyMesh = new Mesh('none', scene);
    this.shadows = new FrameShadows(1024, this.caster);
    this.shadows.usePercentageCloserFiltering = true;
    this.shadows.bias = 0;
  }

  get isLoaded(): boolean {
    return this.shadows.isLoaded;
  }

  /** From the world to the shadow map's clip space. It changes in place. */
  get toShadowClip(): Matrix {
    return this.shadows.toClip;
  }

  private takeSpot(light: Light): SpotLight {
    const spot = this.spots.take();
    spot.position.fromArray(light.position);
    spot.direction.fromArray(light.toLight).negateInPlace();
    spot.angle = 2 * Math.acos(light.coneCosine);
    spot.exponent = light.exponent;
    spot.range = light.range;
    return spot;
  }

  private take(light: Light): BabylonLight {
    switch (light.kind) {
      case 'directional': {
        const sun = light.castsShadow ? this.caster : this.directionals.take();
        sun.direction.fromArray(light.toLight).negateInPlace();
        return sun;
      }
      case 'hemispheric': {
        const sky = this.hemispherics.take();
        sky.direction.fromArray(light.toLight);
        sky.groundColor.fromArray(light.ground);
        return sky;
      }
      case 'point': {
        const bulb = this.points.take();
        bulb.position.fromArray(light.position);
        bulb.range = light.range;
        return bulb;
      }
      default:
        return this.takeSpot(light);
    }
  }

  set(lights: readonly Light[]): void {
    let hasCaster = false;
    for (let index = 0; index < lights.length; index++) {
      const light = lights[index];
      const { diffuse, specular } = this.take(light);
      diffuse.fromArray(light.diffuse);
      specular.r = light.specular[0] + NEVER_BLACK;
      specular.g = light.specular[1] + NEVER_BLACK;
      specular.b = light.specular[2] + NEVER_BLACK;
      hasCaster ||= light.castsShadow;
    }
    enable(this.caster, hasCaster);
    settle(this.directionals);
    settle(this.hemispherics);
    settle(this.points);
    settle(this.spots);
  }

  /** The casters are the first `count` of the meshes. */
  cast(shadow: Shadow, meshes: Mesh[], count: number): void {
    const { casters } = this.shadows;
    for (let index = 0; index < count; index++) {
      casters[index] = meshes[index];
    }
    cut(casters, count);
    this.shadows.draw(shadow, this.anyMesh);
  }
}
