// The parts of a Rapier world, and its step.
import * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import type { Vector } from '../physics/engine.js';
import { rawVector } from './raw.js';

const COMPUTE_IMPULSES = 1;

/** In hertz. At Rapier's own 30, a body sinks visibly into one of a twentieth of its mass. */
const CONTACT_FREQUENCY = 60;

/** Whether two colliders may push each other, and whether a trigger may notice the other. */
export interface Filters {
  solid: (first: number, second: number) => boolean;
  trigger: (first: number, second: number) => boolean;
}

export class World {
  readonly islands = new raw.RawIslandManager();
  readonly narrowPhase = new raw.RawNarrowPhase();
  readonly bodies = new raw.RawRigidBodySet();
  readonly colliders = new raw.RawColliderSet();
  readonly joints = new raw.RawImpulseJointSet();
  readonly events = new raw.RawEventQueue(true);
  private readonly parameters = new raw.RawIntegrationParameters();
  private readonly broadPhase = new raw.RawBroadPhase();
  private readonly softBodies = new raw.RawSoftBodySet();
  private readonly multibodies = new raw.RawMultibodyJointSet();
  private readonly ccd = new raw.RawCCDSolver();
  private readonly pipeline = new raw.RawPhysicsPipeline();

  constructor() {
    this.parameters.contact_natural_frequency = CONTACT_FREQUENCY;
  }

  /** Scales the speeds at which Rapier caps, separates and rests bodies. Its tolerances stay. */
  setUnit(least: number): void {
    const { parameters } = this;
    // A power of two, by which the tolerances are scaled without rounding.
    const unit = 2 ** Math.ceil(Math.log2(Math.max(least, 1)));
    const change = parameters.lengthUnit / unit;
    if (change !== 1) {
      parameters.lengthUnit = unit;
      parameters.normalizedAllowedLinearError *= change;
      parameters.normalizedPredictionDistance *= change;
    }
  }

  step(seconds: number, gravity: Vector, { solid, trigger }: Filters): void {
    this.parameters.dt = seconds;
    this.pipeline.stepWithEvents(
      rawVector(gravity),
      this.parameters,
      this.islands,
      this.broadPhase,
      this.narrowPhase,
      this.bodies,
      this.colliders,
      this.softBodies,
      this.joints,
      this.multibodies,
      this.ccd,
      this.events,
      this,
      (first: number, second: number) => (solid(first, second) ? COMPUTE_IMPULSES : null),
      trigger,
    );
  }

  remove(body: number): void {
    const { islands, colliders, softBodies, joints, multibodies } = this;
    this.bodies.remove(body, islands, colliders, softBodies, joints, multibodies);
  }

  free(): void {
    for (const part of Object.values(this) as { free(): void }[]) {
      part.free();
    }
  }
}
