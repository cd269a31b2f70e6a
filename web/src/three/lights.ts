// A frame's lights and shadow as Three's own.
import * as three from 'three';
import { lightKindNames } from '../generated/names.js';
import type {
  FrameLens as Lens,
  FrameLight as Light,
  FrameShadow as Shadow,
} from '../render/adapter.js';
import { Pool } from '../render/reuse.js';
import { Crowd } from './crowd.js';

export function aim(camera: three.Camera, { view, projection }: Lens): void {
  camera.matrixAutoUpdate = camera.matrixWorldAutoUpdate = false;
  camera.matrixWorldInverse.fromArray(view);
  camera.matrixWorld.fromArray(view).invert();
  camera.projectionMatrix.fromArray(projection);
}

export class Lights {
  readonly group = new Crowd();
  /** In the order of the shaders' loops: by kind, and the one with the shadow first. */
  readonly speculars = new Float32Array(3 * 16);
  private count = 0;
  private shadow?: Shadow;
  private readonly toLight = new three.Vector3();
  private readonly caster = new three.DirectionalLight();
  private readonly directionals = new Pool(() => new three.DirectionalLight());
  private readonly hemispherics = new Pool(() => new three.HemisphereLight());
  private readonly points = new Pool(() => new three.PointLight());
  private readonly spots = new Pool(() => new three.SpotLight());

  constructor(casterLayer: number) {
    this.caster.shadow.camera.layers.set(casterLayer);
    this.caster.castShadow = true;
    this.caster.shadow.autoUpdate = false;
    this.caster.shadow.updateMatrices = () => {
      if (this.shadow) {
        aim(this.caster.shadow.camera, this.shadow);
      }
    };
  }

  private takeSpot({ position, toLight, range, coneCosine, exponent }: Light): three.SpotLight {
    const spot = this.spots.take();
    spot.distance = range;
    spot.angle = Math.acos(coneCosine);
    spot.decay = exponent;
    spot.target.position.fromArray(position).sub(this.toLight.fromArray(toLight));
    spot.target.updateMatrixWorld();
    return spot;
  }

  private take(light: Light): three.Light {
    switch (light.kind) {
      case 'directional':
        return light.castsShadow ? this.caster : this.directionals.take();
      case 'hemispheric': {
        const sky = this.hemispherics.take();
        sky.groundColor.fromArray(light.ground);
        return sky;
      }
      case 'point': {
        const bulb = this.points.take();
        bulb.distance = light.range;
        return bulb;
      }
      default:
        return this.takeSpot(light);
    }
  }

  private add(light: Light): void {
    const own = this.take(light);
    const isLocal = light.kind === 'point' || light.kind === 'spot';
    own.color.fromArray(light.diffuse);
    own.position.fromArray(isLocal ? light.position : light.toLight);
    this.group.admit(own);
    this.speculars.set(light.specular, 3 * this.count++);
  }

  private addSome(lights: readonly Light[], kind: Light['kind'], castsShadow: boolean): void {
    for (let index = 0; index < lights.length; index++) {
      if (lights[index].kind === kind && lights[index].castsShadow === castsShadow) {
        this.add(lights[index]);
      }
    }
  }

  set(lights: readonly Light[], shadow?: Shadow): void {
    this.count = 0;
    this.group.reset();
    this.directionals.reset();
    this.hemispherics.reset();
    this.points.reset();
    this.spots.reset();
    this.addSome(lights, 'directional', true);
    for (let kind = 0; kind < lightKindNames.length; kind++) {
      this.addSome(lights, lightKindNames[kind], false);
    }
    this.shadow = shadow;
    if (shadow) {
      this.caster.shadow.mapSize.setScalar(shadow.mapSize);
      this.caster.shadow.needsUpdate = true;
    }
  }

  dispose(): void {
    this.caster.dispose();
  }
}
