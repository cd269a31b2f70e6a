// What a physics engine does for the adapter. physics_adapter.h has the meanings.

import type * as structs from '../generated/structs.js';

export type Vector = structs.Vec3;
export type Rotation = structs.Quat;
export type Pose = structs.JointFrame;
export type BodyState = structs.BodyState;
export type BodyDescription = structs.BodyDesc;
export type JointDescription = structs.JointDesc;
export type MovedBody = structs.MovedBody;
export type Query = structs.EngineQuery;
export type Touch = structs.Touch;

/** The positions and the indices are copies. */
export interface ShapeDescription extends Omit<structs.Collider, 'positions' | 'indices'> {
  positions: Float32Array;
  indices: Uint32Array;
}

export interface Collider extends Omit<structs.EngineCollider, 'parts'> {
  parts: structs.EnginePart[];
}

/** It may be changed by the next call. */
export interface Step {
  moved: MovedBody[];
  touches: Touch[];
  broken: number[];
}

export interface Simulation {
  addShape(id: number, description: ShapeDescription): void;
  removeShape(id: number): void;
  addBody(id: number, description: BodyDescription, collider: Collider): void;
  removeBody(id: number): void;
  setState(id: number, state: BodyState): void;
  setVelocity(id: number, linear: Vector, angular: Vector): void;
  setSurface(id: number, friction: number, restitution: number): void;
  /** With no second body, it is held to the world. */
  addJoint(id: number, first: number, second: number | undefined, joint: JointDescription): void;
  removeJoint(id: number): void;
  step(seconds: number, gravity: Vector): Step;
  castRay(query: Query): Touch | undefined;
  castShape(query: Query): Touch | undefined;
  overlap(query: Query): Touch[];
  dispose(): void;
}

export interface PhysicsEngine {
  createSimulation(): Simulation;
  dispose(): void;
}
