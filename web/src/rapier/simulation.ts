// One world of bodies. A step visits only those that are awake or have been changed.
import type * as engine from '../physics/engine.js';
import { Table } from '../table.js';
import { Body, createGround, type Part } from './bodies.js';
import { Contacts } from './contacts.js';
import { Joint } from './joints.js';
import { Queries } from './queries.js';
import { resistRolling } from './rolling.js';
import { createShape, type Shape } from './shapes.js';
import { length } from './vectors.js';
import { World, type Filters } from './world.js';

/** A longer step is cut into slices, or stacks would fall. One of a sixtieth is left whole. */
const LONGEST_SLICE = 1 / 59;

/** Rapier keeps a body under this many of its units of length a second. */
const TOP_SPEED = 400;
const USUAL_GRAVITY = 30;

/** A flat body may be measured in pixels, which its gravity or its speed gives away. */
const unitFor = ({ state }: Body, gravity: engine.Vector): number =>
  Math.max(length(gravity) / USUAL_GRAVITY, (2 * length(state.velocity)) / TOP_SPEED);

export class RapierSimulation implements engine.Simulation {
  private readonly world = new World();
  private readonly ground = createGround(this.world);
  private readonly shapes = new Table<Shape>();
  private readonly bodies = new Table<Body>();
  private readonly joints = new Table<Joint>();
  private readonly bodiesByHandle = new Table<Body>();
  private readonly partsByHandle = new Table<Part>();
  private readonly jointsOf = new Map<Body, Set<Joint>>();
  private readonly contacts = new Contacts(this.world, this.partsByHandle);
  private readonly queries = new Queries(this.bodies);
  /** Those that were awake after the last step, or have been added awake, woken or placed. */
  private readonly active = new Set<Body>();
  /** Those that were added static or asleep since the last step. */
  private readonly quiet = new Set<Body>();
  private readonly watched = new Set<Body>();

  private readonly filters: Filters = {
    solid: (a, b) => this.filters.trigger(a, b) && !this.wouldWake(this.bodyOf(a), this.bodyOf(b)),
    trigger: (a, b) => this.bodyOf(a).mayTouch(this.bodyOf(b)),
  };

  private bodyOf(collider: number): Body {
    return this.partsByHandle.get(collider).body;
  }

  /** Any new contact wakes its bodies, so one between bodies at rest waits until one of them wakes. */
  private wouldWake(a: Body, b: Body): boolean {
    const rests = (body: Body): boolean =>
      body.isDynamic
        ? body.state.isAsleep
        : !body.isMoving && !(body.isStatic && this.active.has(body));
    return (
      (this.quiet.has(a) || this.quiet.has(b)) &&
      (a.isDynamic || b.isDynamic) &&
      rests(a) &&
      rests(b)
    );
  }

  /** Until the end of the next step. */
  private watch(body: Body): void {
    body.setWatched(true);
    this.watched.add(body);
  }

  addShape(id: number, description: engine.ShapeDescription): void {
    this.shapes.set(id, createShape(description));
  }

  removeShape(id: number): void {
    this.shapes.take(id)?.free();
  }

  private enter(body: Body): void {
    body.enter();
    this.bodiesByHandle.set(body.handle, body);
    for (const part of body.parts) {
      this.partsByHandle.set(part.handle, part);
    }
    if (body.isStatic || body.state.isAsleep) {
      this.quiet.add(body);
      this.watch(body);
    } else {
      this.active.add(body);
    }
    this.queries.move(body);
  }

  private leave(body: Body): void {
    this.world.remove(body.handle);
    this.bodiesByHandle.take(body.handle);
    for (const part of body.parts) {
      this.partsByHandle.take(part.handle);
    }
    for (const set of [this.active, this.quiet, this.watched]) {
      set.delete(body);
    }
    this.contacts.remove(body);
    this.queries.remove(body);
  }

  /** Makes it anew in Rapier. Its joints follow when it is awake. */
  private renew(body: Body): void {
    for (const joint of this.jointsOf.get(body) ?? []) {
      joint.detach();
    }
    this.leave(body);
    this.enter(body);
  }

  addBody(id: number, description: engine.BodyDescription, collider: engine.Collider): void {
    const body = new Body(this.world, id, description, collider, this.shapes);
    this.enter(body);
    this.bodies.set(id, body);
  }

  removeBody(id: number): void {
    this.leave(this.bodies.get(id));
    this.jointsOf.delete(this.bodies.get(id));
    this.bodies.take(id);
  }

  setState(id: number, state: engine.BodyState): void {
    const body = this.bodies.get(id);
    if (state.isAsleep) {
      // A body that Rapier is told to put to sleep falls through what it lay on. A new one does not.
      body.state = state;
      this.renew(body);
    } else {
      body.place(state);
      this.active.add(body);
      this.quiet.delete(body);
      this.queries.move(body);
    }
  }

  setVelocity(id: number, linear: engine.Vector, angular: engine.Vector): void {
    this.bodies.get(id).setVelocity(linear, angular);
    this.active.add(this.bodies.get(id));
  }

  setSurface(id: number, friction: number, restitution: number): void {
    this.bodies.get(id).setSurface(friction, restitution);
    this.watch(this.bodies.get(id));
  }

  addJoint(
    id: number,
    first: number,
    second: number | undefined,
    description: engine.JointDescription,
  ): void {
    const { world, ground, bodies } = this;
    const other = second === undefined ? undefined : bodies.get(second);
    const joint = new Joint(id, { world, ground, body: bodies.get(first), other }, description);
    this.joints.set(id, joint);
    for (const body of joint.bodies) {
      this.jointsOf.set(body, (this.jointsOf.get(body) ?? new Set<Joint>()).add(joint));
    }
    this.watch(bodies.get(first));
  }

  removeJoint(id: number): void {
    const joint = this.joints.get(id);
    joint.detach();
    for (const body of joint.bodies) {
      this.jointsOf.get(body)?.delete(joint);
      body.setJoined(this.jointsOf.get(body)?.size !== 0);
    }
    this.joints.take(id);
  }

  /** Those of the moving bodies, and all that hangs on them. The rest must not be woken. */
  private findLiveJoints(): Set<Joint> {
    const live = new Set<Joint>();
    const include = (joint: Joint): void => void live.add(joint);
    for (const body of this.active) {
      if (body.isDynamic || body.isMoving) {
        this.jointsOf.get(body)?.forEach(include);
      }
    }
    for (const joint of live) {
      for (const body of joint.bodies) {
        if (body.state.isAsleep && !this.active.has(body)) {
          this.active.add(body);
          this.jointsOf.get(body)?.forEach(include);
        }
      }
    }
    return live;
  }

  /** Leaves in `active` each body that was so before the step, or is now. */
  private readBodies(): void {
    for (const body of this.active) {
      body.isAwake = false;
    }
    this.world.islands.forEachActiveRigidBodyHandle((handle: number) => {
      const body = this.bodiesByHandle.get(handle);
      body.isAwake = true;
      this.active.add(body);
    });
    for (const body of this.active) {
      body.read();
      this.queries.move(body);
    }
  }

  private stepSlice(seconds: number, gravity: engine.Vector, broken: Set<number>): void {
    const joints = this.findLiveJoints();
    for (const joint of joints) {
      joint.prepare(seconds);
    }
    let unit = 1;
    for (const body of this.active) {
      body.prepare(seconds);
      unit = Math.max(unit, body.description.isFlat ? unitFor(body, gravity) : 1);
      if (body.roller && !body.state.isAsleep && this.contacts.hasAny(body)) {
        resistRolling(this.world, body, seconds, gravity);
      }
    }
    this.world.setUnit(unit);
    this.world.step(seconds, gravity, this.filters);
    this.readBodies();
    for (const joint of joints) {
      if (joint.hasBroken(seconds)) {
        broken.add(joint.id);
      }
    }
  }

  step(seconds: number, gravity: engine.Vector): engine.Step {
    const slices = Math.ceil(seconds / LONGEST_SLICE);
    const broken = new Set<number>();
    let touches: engine.Touch[] = [];
    for (let slice = 0; slice < slices; slice++) {
      this.stepSlice(seconds / slices, gravity, broken);
      touches = this.contacts.list(this.active, slice === 0);
    }
    const moved = [...this.active];
    this.finishStep();
    for (const body of moved.filter((each) => each.hasOverflowed)) {
      this.renew(body);
    }
    return { moved, touches, broken: [...broken] };
  }

  private finishStep(): void {
    for (const body of this.active) {
      if (!body.isAwake) {
        this.active.delete(body);
      }
    }
    for (const body of this.watched) {
      body.setWatched(false);
    }
    this.watched.clear();
    this.quiet.clear();
    this.contacts.finishStep();
  }

  castRay(query: engine.Query): engine.Touch | undefined {
    return this.queries.cast(query, true);
  }

  castShape(query: engine.Query): engine.Touch | undefined {
    return this.queries.cast(query, false);
  }

  overlap(query: engine.Query): engine.Touch[] {
    return this.queries.overlap(query);
  }

  dispose(): void {
    this.world.free();
    this.queries.free();
    for (const [, shape] of this.shapes.entries()) {
      shape.free();
    }
  }
}
