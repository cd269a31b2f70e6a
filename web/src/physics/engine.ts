// What a physics engine does for the adapter. physics_adapter.h has the meanings.

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface BodyState {
  position: Vector;
  rotation: Vector & { w: number };
  velocity: Vector;
  angularVelocity: Vector;
  isAsleep: boolean;
}

export interface Collider {
  kind: number;
  size: Vector;
  radius: number;
  height: number;
  positions: Float32Array;
  indices: Uint32Array;
}

export interface BodyDescription {
  collider: Collider;
  motion: number;
  state: BodyState;
  mass: number;
  friction: number;
  restitution: number;
  linearDamping: number;
  angularDamping: number;
  locksRotation: boolean;
  canSleep: boolean;
  isTrigger: boolean;
  group: number;
  mask: number;
}

export interface Touch {
  first: number;
  second: number;
  point: Vector;
  normal: Vector;
}

export interface Ray {
  origin: Vector;
  direction: Vector;
  length: number;
  mask: number;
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
