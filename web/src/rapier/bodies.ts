// A body, and its colliders.
import * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import * as abi from '../generated/abi.js';
import type { BodyDescription, BodyState, Collider, Pose, Vector } from '../physics/engine.js';
import type { Table } from '../table.js';
import { rawRotation, rawVector, readInto, scratch } from './raw.js';
import { Mesh, type Shape } from './shapes.js';
import { boxAround, type Box } from './tree.js';
import * as vectors from './vectors.js';
import type { World } from './world.js';

const { IDENTITY, ORIGIN, ZERO, length } = vectors;

// Values of Rapier's enums, whose own files would start it without Seam.
const BY_DENSITY = 0;
const MEAN = 0;
const ALL_BUT_TWO_STATIC = 0xee0f;
const BOTH_FILTERS = 3;
const COLLISION_EVENTS = 1;

/** Extra ones, since Rapier solves a motor apart from the locked axes, and a chain link by link. */
const JOINT_ITERATIONS = 7;

/** A fast box that lay right on a mesh would be held up by each triangle that it came to. */
const MESH_SKIN = 0.003;

/** Rapier's groups have 16 bits. The last stands for all of Seam's from there on. */
const HIGH_GROUPS = ~0x7fff;
const fold = (bits: number): number => (bits & ~HIGH_GROUPS) | (bits & HIGH_GROUPS ? 0x8000 : 0);

export interface Part extends Pose {
  body: Body;
  shape: Shape;
  handle: number;
}

function typeOf(motion: number): raw.RawRigidBodyType {
  const { Dynamic, Fixed, KinematicVelocityBased } = raw.RawRigidBodyType;
  if (motion === abi.MOTION_DYNAMIC) {
    return Dynamic;
  }
  return motion === abi.MOTION_STATIC ? Fixed : KinematicVelocityBased;
}

/** For a body that is not dynamic. Rapier would damp a kinematic one. */
const UNPUSHED = {
  state: { ...ORIGIN, velocity: ZERO, angularVelocity: ZERO, isAsleep: false },
  mass: 1,
  locksRotation: false,
  isFlat: false,
  linearDamping: 0,
  angularDamping: 0,
  canSleep: true,
};

function createRigidBody(
  world: World,
  type: raw.RawRigidBodyType,
  { state, mass, locksRotation, isFlat, linearDamping, angularDamping, canSleep }: typeof UNPUSHED,
  inertia: Vector,
): number {
  // With a shift locked, Rapier loses a body's friction. So `read` keeps a flat one in its plane.
  const moves = [true, true, true] as const;
  const turns = [!locksRotation && !isFlat, !isFlat, !locksRotation] as const;
  const [gravityScale, hasOnlyMass] = [1, false];
  // Soft and full CCD, dominance, and two kinds of extra iteration.
  const extras = [0, false, 0, 0, 0] as const;
  return world.bodies.createRigidBody(
    true,
    rawVector(state.position),
    rawRotation(state.rotation),
    gravityScale,
    mass,
    hasOnlyMass,
    rawVector(ZERO),
    rawVector(state.velocity),
    rawVector(state.angularVelocity),
    rawVector(inertia),
    rawRotation(IDENTITY),
    ...moves,
    ...turns,
    linearDamping,
    angularDamping,
    type,
    canSleep,
    state.isAsleep,
    ...extras,
  );
}

/** A static body with no collider, to which joints hold what is held to the world. */
export const createGround = (world: World): number =>
  createRigidBody(world, raw.RawRigidBodyType.Fixed, UNPUSHED, ZERO);

export class Body {
  readonly parts: Part[];
  /** A capsule or a cylinder that it may roll on. */
  readonly roller?: Part;
  readonly kind: number;
  readonly inertia: Vector;
  readonly isDynamic: boolean;
  readonly isStatic: boolean;
  /** Rapier sweeps every fast body against the static ones, and a bullet against the others too. */
  private isBullet = false;
  private readonly thickness: number;
  /** Whether Rapier's groups cannot say all that it must not touch. */
  private readonly needsFilter: boolean;
  state: BodyState;
  handle = 0;
  /** Whether Rapier was still moving it as the last step ended. */
  isAwake = false;
  /** Rapier disables such a body, and traps if a joint holds it. So it is stopped and made anew. */
  hasOverflowed = false;

  constructor(
    private readonly world: World,
    readonly id: number,
    readonly description: BodyDescription,
    collider: Collider,
    shapes: Table<Shape>,
  ) {
    ({ kind: this.kind, inertia: this.inertia, thickness: this.thickness } = collider);
    this.state = description.state;
    this.isDynamic = description.motion === abi.MOTION_DYNAMIC;
    this.isStatic = description.motion === abi.MOTION_STATIC;
    this.parts = collider.parts.map(({ shape, position, rotation }) => ({
      body: this,
      shape: shapes.get(shape),
      position,
      rotation,
      handle: 0,
    }));
    const { Capsule, Cylinder } = raw.RawShapeType;
    if (this.isDynamic && !description.locksRotation && !description.isFlat) {
      this.roller = this.parts.find(({ shape }) =>
        [Capsule, Cylinder].includes(shape.whole.shapeType()),
      );
    }
    this.needsFilter = (description.group & HIGH_GROUPS) !== 0 || (this.isMesh && !this.isStatic);
  }

  private get isMesh(): boolean {
    return this.parts[0].shape instanceof Mesh;
  }

  get isMoving(): boolean {
    return length(this.state.velocity) > 0 || length(this.state.angularVelocity) > 0;
  }

  mayTouch(other: Body): boolean {
    const [a, b] = [this.description, other.description];
    return (a.group & b.mask) !== 0 && (b.group & a.mask) !== 0 && !(this.isMesh && other.isMesh);
  }

  /** Makes it in Rapier. */
  enter(): void {
    const { world, description } = this;
    const start = this.isDynamic
      ? { ...description, state: this.state }
      : { ...UNPUSHED, state: { ...this.state, isAsleep: !this.isStatic && !this.isMoving } };
    this.handle = createRigidBody(world, typeOf(description.motion), start, this.inertia);
    this.isBullet = false;
    for (const part of this.parts) {
      part.handle = this.createCollider(part);
    }
  }

  private createCollider({ shape, position, rotation }: Part): number {
    const { friction, restitution, isTrigger, group, mask } = this.description;
    // The body has all the mass.
    const massless = [
      BY_DENSITY,
      0,
      rawVector(ZERO),
      rawVector(ZERO),
      rawRotation(IDENTITY),
      0,
    ] as const;
    const [solverGroups, forceThreshold, skin] = [~0, 0, this.isMesh ? MESH_SKIN : 0];
    return this.world.colliders.createCollider(
      true,
      shape.whole,
      rawVector(position),
      rawRotation(rotation),
      ...massless,
      friction,
      restitution,
      MEAN,
      MEAN,
      isTrigger,
      (fold(group) << 16) | fold(mask),
      solverGroups,
      ALL_BUT_TWO_STATIC,
      this.needsFilter ? BOTH_FILTERS : 0,
      COLLISION_EVENTS,
      forceThreshold,
      skin,
      true,
      this.handle,
      this.world.bodies,
    ) as number;
  }

  /** While it is, Rapier asks the filters about its pairs, and reuses none of their contacts. */
  setWatched(isWatched: boolean): void {
    const hooks = isWatched || this.needsFilter ? BOTH_FILTERS : 0;
    for (const { handle } of this.parts) {
      this.world.colliders.coSetActiveHooks(handle, hooks);
    }
  }

  setJoined(isJoined: boolean): void {
    this.world.bodies.rbSetAdditionalPgsIterations(this.handle, isJoined ? JOINT_ITERATIONS : 0);
  }

  setSurface(friction: number, restitution: number): void {
    Object.assign(this.description, { friction, restitution });
    for (const { handle } of this.parts) {
      this.world.colliders.coSetFriction(handle, friction);
      this.world.colliders.coSetRestitution(handle, restitution);
    }
  }

  setVelocity(velocity: Vector, angularVelocity: Vector): void {
    const { bodies } = this.world;
    Object.assign(this.state, { velocity, angularVelocity, isAsleep: false });
    bodies.rbSetLinvel(this.handle, rawVector(velocity), false);
    bodies.rbSetAngvel(this.handle, rawVector(angularVelocity), false);
    bodies.rbWakeUp(this.handle);
  }

  place(state: BodyState): void {
    const { position: to, rotation: turn } = (this.state = state);
    this.world.bodies.rbSetTranslation(this.handle, to.x, to.y, to.z, false);
    this.world.bodies.rbSetRotation(this.handle, turn.x, turn.y, turn.z, turn.w, false);
    if (!this.isStatic) {
      this.setVelocity(state.velocity, state.angularVelocity);
    }
  }

  /** Only while it is fast, because a bullet is not swept against another. */
  prepare(seconds: number): void {
    const isFast = this.isDynamic && length(this.state.velocity) * seconds > this.thickness / 2;
    if (isFast !== this.isBullet) {
      this.isBullet = isFast;
      this.world.bodies.rbEnableCcd(this.handle, isFast);
    }
  }

  /** Takes its state from Rapier. */
  read(): void {
    const { handle, state } = this;
    const { bodies } = this.world;
    const { z } = state.position;
    bodies.rbTranslation(handle, scratch);
    readInto(state.position);
    bodies.rbRotation(handle, scratch);
    readInto(state.rotation);
    state.rotation.w = scratch[3];
    bodies.rbLinvel(handle, scratch);
    readInto(state.velocity);
    bodies.rbAngvel(handle, scratch);
    readInto(state.angularVelocity);
    state.isAsleep = this.isDynamic && !this.isAwake;
    const speed = length(state.velocity) + length(state.angularVelocity);
    this.hasOverflowed = speed === 0 ? !bodies.rbIsEnabled(handle) : !Number.isFinite(speed);
    if (this.hasOverflowed) {
      state.velocity = { ...ZERO };
      state.angularVelocity = { ...ZERO };
    } else if (this.isDynamic && this.description.isFlat) {
      this.returnTo(z);
    }
  }

  /** Rapier is not told of a mere rounding, since each write keeps the body awake. */
  private returnTo(z: number): void {
    const { position, velocity } = this.state;
    const drift = Math.max(Math.abs(position.z - z), Math.abs(velocity.z));
    position.z = z;
    velocity.z = 0;
    if (drift > this.thickness / 1000) {
      this.world.bodies.rbSetTranslation(this.handle, position.x, position.y, z, false);
      this.world.bodies.rbSetLinvel(this.handle, rawVector(velocity), false);
    }
  }

  bounds(): Box {
    const corners = this.parts.flatMap((part) => {
      const pose = vectors.combine(this.state, part);
      const centre = vectors.place(pose, part.shape.bounds.centre);
      const half = vectors.reachOf(pose.rotation, part.shape.bounds.half);
      return [vectors.subtract(centre, half), vectors.add(centre, half)];
    });
    return boxAround(corners);
  }
}
