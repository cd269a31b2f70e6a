// What a physics engine does for the adapter. physics_adapter.h has the meanings.

import type * as structs from '../generated/structs.js';

export type Vector = structs.Vec3;
export type BodyState = structs.BodyState;
export type Touch = structs.Touch;
export type Ray = structs.PhysicsRay;

/** The triangles are copies, and empty unless it is a mesh. */
export interface Collider extends Omit<structs.Collider, 'positions' | 'indices'> {
  positions: Float32Array;
  indices: Uint32Array;
}

export interface BodyDescription extends Omit<structs.BodyDesc, 'collider'> {
  collider: Collider;
}

export interface Simulation {
  addBody(id: number, description: BodyDescription): void;
  removeBody(id: number): void;
  setState(id: number, state: BodyState): void;
  getState(id: number): BodyState;
  setSurface(id: number, friction: number, restitution: number): void;
  applyImpulse(id: number, linear: Vector, angular: Vector): void;
  step(seconds: number, gravity: Vector): Touch[];
  castRay(ray: Ray, ignored: number): Touch | undefined;
  dispose(): void;
}

export interface PhysicsEngine {
  createSimulation(): Simulation;
  dispose(): void;
}
