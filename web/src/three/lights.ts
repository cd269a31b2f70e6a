// A frame's lights and shadow as Three's own.
import * as three from 'three';
import * as abi from '../generated/abi.js';
import type { Lens, Light, Shadow } from '../render/frame.js';
import { Pool } from '../render/painter.js';

export function aim(camera: three.Camera, { view, projection }: Lens): void {
  camera.matrixAutoUpdate = camera.matrixWorldAutoUpdate = false;
  camera.matrixWorldInverse.fromArray(view);
  camera.matrixWorld.fromArray(view).invert();
  camera.projectionMatrix.fromArray(projection);
}

export class Lights {
  readonly group = new three.Group();
  /** In the order of the shaders' loops: by kind, and the one with the shadow first. */
  readonly speculars = new Float32Array(3 * 16);
  private readonly caster = new three.DirectionalLight();
  private readonly directionals = new Pool(() => new three.DirectionalLight());
  private readonly hemispherics = new Pool(() => new three.HemisphereLight());
  private readonly points = new Pool(() => new three.PointLight());
  private readonly spots = new Pool(() => new three.SpotLight());

  constructor(casterLayer: number) {
    this.caster.shadow.camera.layers.set(casterLayer);
    this.caster.castShadow = true;
    this.caster.shadow.autoUpdate = false;
  }

  private takeSpot({ position, toLight, range, coneCosine, exponent }: Light): three.SpotLight {
    const spot = Object.assign(this.spots.take(), {
      distance: range,
      angle: Math.acos(coneCosine),
      decay: exponent,
    });
    spot.target.position.fromArray(position).sub(new three.Vector3(...toLight));
    spot.target.updateMatrixWorld();
    return spot;
  }

  private take(light: Light): three.Light {
    switch (light.kind) {
      case abi.LIGHT_DIRECTIONAL:
        return light.castsShadow ? this.caster : this.directionals.take();
      case abi.LIGHT_HEMISPHERIC: {
        const sky = this.hemispherics.take();
        sky.groundColor.fromArray(light.ground);
        return sky;
      }
      case abi.LIGHT_POINT:
        return Object.assign(this.points.take(), { distance: light.range });
      default:
        return this.takeSpot(light);
    }
  }

  private cast(shadow: Shadow): void {
    const own = this.caster.shadow;
    own.mapSize.setScalar(shadow.mapSize);
    own.updateMatrices = () => {
      aim(own.camera, shadow);
    };
    own.needsUpdate = true;
  }

  set(lights: Light[], shadow?: Shadow): void {
    this.group.clear();
    [this.directionals, this.hemispherics, this.points, this.spots].forEach((pool) => {
      pool.reset();
    });
    const sorted = [...lights].sort(
      (a, b) => a.kind - b.kind || Number(b.castsShadow) - Number(a.castsShadow),
    );
    sorted.forEach((light, index) => {
      const own = this.take(light);
      const isLocal = light.kind === abi.LIGHT_POINT || light.kind === abi.LIGHT_SPOT;
      own.color.fromArray(light.diffuse);
      own.position.fromArray(isLocal ? light.position : light.toLight);
      this.group.add(own);
      this.speculars.set(light.specular, 3 * index);
    });
    if (shadow) {
      this.cast(shadow);
    }
  }

  dispose(): void {
    this.caster.dispose();
  }
}
