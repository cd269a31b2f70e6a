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
import * as abi from '../generated/abi.js';
import type { Light, Shadow } from '../render/frame.js';
import { Pool } from '../render/painter.js';

/** Babylon leaves a light's specular colour out of a shader if it was black at the time. */
const NEVER_BLACK = 1e-9;

/** A generator whose view is the frame's, and whose casters change without touching any material. */
class FrameShadows extends ShadowGenerator {
  readonly toClip = Matrix.Identity();

  /** Its shaders arrive by a dynamic import, and a frame cannot wait for them. */
  get isLoaded(): boolean {
    return (this as unknown as { _shadersLoaded: boolean })._shadersLoaded;
  }

  override getTransformMatrix(): Matrix {
    return this.toClip;
  }

  /** `anyMesh` keeps the list from being empty, which would turn receivers' shadows off. */
  draw(shadow: Shadow, casters: Mesh[], anyMesh: Mesh): void {
    if (this.mapSize !== shadow.mapSize) {
      this.mapSize = shadow.mapSize;
    }
    const map = this.getShadowMap();
    if (map && map.renderList?.length !== 1) {
      map.renderList = [anyMesh];
    }
    if (map) {
      map.getCustomRenderList = () => casters;
      map.refreshRate = RenderTargetTexture.REFRESHRATE_RENDER_ONCE;
    }
    Matrix.FromArray(shadow.view).multiplyToRef(Matrix.FromArray(shadow.projection), this.toClip);
  }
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

  private take(light: Light): BabylonLight {
    const toLight = Vector3.FromArray(light.toLight);
    const position = Vector3.FromArray(light.position);
    switch (light.kind) {
      case abi.LIGHT_DIRECTIONAL:
        return Object.assign(light.castsShadow ? this.caster : this.directionals.take(), {
          direction: toLight.negate(),
        });
      case abi.LIGHT_HEMISPHERIC: {
        const sky = Object.assign(this.hemispherics.take(), { direction: toLight });
        sky.groundColor.fromArray(light.ground);
        return sky;
      }
      case abi.LIGHT_POINT:
        return Object.assign(this.points.take(), { position, range: light.range });
      default:
        return Object.assign(this.spots.take(), {
          position,
          range: light.range,
          direction: toLight.negate(),
          angle: 2 * Math.acos(light.coneCosine),
          exponent: light.exponent,
        });
    }
  }

  set(lights: Light[], shadow: Shadow | undefined, casters: Mesh[]): void {
    const pools = [this.directionals, this.hemispherics, this.points, this.spots];
    pools.forEach((pool) => {
      pool.reset();
    });
    const lit = lights.map((light) => {
      const own = this.take(light);
      own.diffuse.fromArray(light.diffuse);
      own.specular.fromArray(light.specular.map((part) => part + NEVER_BLACK));
      return own;
    });
    for (const own of [this.caster, ...pools.flatMap((pool): BabylonLight[] => pool.items)]) {
      if (own.isEnabled(false) !== lit.includes(own)) {
        own.setEnabled(lit.includes(own));
      }
    }
    if (shadow) {
      this.shadows.draw(shadow, casters, this.anyMesh);
    }
  }
}
