// One of Rapier's joints. Each call on it wakes its bodies.
import * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import type { JointDescription, Rotation } from '../physics/engine.js';
import type { Body } from './bodies.js';
import { rawRotation, rawVector } from './raw.js';
import { X_AXIS, ZERO } from './vectors.js';
import type { World } from './world.js';

type Axis = raw.RawJointAxis;

/** A spring that no load stretches, and that takes an error away in about a step. */
export const RIGID = { stiffness: 1e14, damping: 1e12 };

/** With no other body it is held to `ground`, a static body at the origin. */
export interface Ends {
  world: World;
  body: Body;
  other: Body | undefined;
  ground: number;
}

export class Link {
  private readonly joints: raw.RawImpulseJointSet;
  private readonly handle: number;

  /** It locks those axes, or else its `LinX` is the distance between the origins. */
  constructor(
    { world, body, other, ground }: Ends,
    { frame, otherFrame, collides }: JointDescription,
    locked: number | 'distance',
  ) {
    const [zero, axis] = [rawVector(ZERO), rawVector(X_AXIS)];
    const data =
      locked === 'distance'
        ? raw.RawGenericJoint.spring(0, 0, 0, zero, zero)
        : (raw.RawGenericJoint.generic(zero, zero, axis, locked) as raw.RawGenericJoint);
    const joints = (this.joints = world.joints);
    const handle = (this.handle = joints.createJoint(
      data,
      other?.handle ?? ground,
      body.handle,
      true,
    ));
    data.free();
    joints.jointSetLocalFrame1(
      handle,
      rawVector(otherFrame.position),
      rawRotation(otherFrame.rotation),
    );
    joints.jointSetLocalFrame2(handle, rawVector(frame.position), rawRotation(frame.rotation));
    joints.jointSetContactsEnabled(handle, collides);
    if (locked === 'distance') {
      this.cap(raw.RawJointAxis.LinX, 0);
    }
  }

  /** Turns the axes, which are in the other body's space. */
  aim(rotation: Rotation): void {
    this.joints.jointSetFrameX1(this.handle, rawRotation(rotation));
  }

  limit(axis: Axis, low: number, high: number): void {
    this.joints.jointSetLimits(this.handle, axis, low, high);
  }

  pull(axis: Axis, rest: number, stiffness: number, damping: number, most = 3e38): void {
    this.joints.jointConfigureMotorModel(this.handle, axis, raw.RawMotorModel.ForceBased);
    this.joints.jointConfigureMotorPosition(this.handle, axis, rest, stiffness, damping);
    this.cap(axis, most);
  }

  run(axis: Axis, speed: number, most: number): void {
    this.joints.jointConfigureMotorModel(this.handle, axis, raw.RawMotorModel.ForceBased);
    this.joints.jointConfigureMotorVelocity(this.handle, axis, speed, RIGID.damping);
    this.cap(axis, most);
  }

  cap(axis: Axis, force: number): void {
    this.joints.jointSetMotorMaxForce(this.handle, axis, force);
  }

  remove(): void {
    this.joints.remove(this.handle, false);
  }
}
