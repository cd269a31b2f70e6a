// The Rapier adapter.
import rapier from '@dimforge/rapier3d-compat';
import type {
  BodyDescription,
  BodyState,
  PhysicsEngine,
  Ray,
  Simulation,
  Touch,
  Vector,
} from '../physics/engine.js';
import { Table } from '../table.js';
import { createBody, setState, type Body } from './bodies.js';

/** Rapier lists points before they touch. This close counts. */
const TOUCHING_GAP = 0.005;

const mayTouch = (a: Body, b: Body): boolean =>
  (a.group & b.mask) !== 0 && (b.group & a.mask) !== 0;
const scaled = ({ x, y, z }: Vector, factor: number): Vector => ({
  x: x * factor,
  y: y * factor,
  z: z * factor,
});

class RapierSimulation implements Simulation {
  private readonly world = new rapier.World({ x: 0, y: 0, z: 0 });
  /** Rapier runs hooks only when it has a queue for events too. */
  private readonly events = new rapier.EventQueue(true);
  private readonly bodies = new Table<Body>();
  private readonly byCollider = new Table<Body>();
  /** Rapier's tree for rays learns of these only in the next step. */
  private readonly displaced = new Set<Body>();

  private readonly hooks: rapier.PhysicsHooks = {
    filterIntersectionPair: (first, second) =>
      mayTouch(this.byCollider.get(first), this.byCollider.get(second)),
    filterContactPair: (first, second) =>
      mayTouch(this.byCollider.get(first), this.byCollider.get(second))
        ? rapier.SolverFlags.COMPUTE_IMPULSE
        : null,
  };

  addBody(id: number, description: BodyDescription): void {
    const body = createBody(this.world, id, description);
    this.bodies.set(id, body);
    this.byCollider.set(body.collider.handle, body);
    this.displaced.add(body);
  }

  removeBody(id: number): void {
    const body = this.bodies.get(id);
    this.world.contactPairsWith(body.collider, (other) => other.parent()?.wakeUp());
    this.bodies.take(id);
    this.byCollider.take(body.collider.handle);
    this.displaced.delete(body);
    this.world.removeRigidBody(body.rigid);
  }

  setState(id: number, state: BodyState): void {
    setState(this.bodies.get(id), state);
    this.displaced.add(this.bodies.get(id));
  }

  getState(id: number): BodyState {
    const { rigid } = this.bodies.get(id);
    return {
      position: rigid.translation(),
      rotation: rigid.rotation(),
      velocity: rigid.linvel(),
      angularVelocity: rigid.angvel(),
      isAsleep: rigid.isDynamic() && rigid.isSleeping(),
    };
  }

  setSurface(id: number, friction: number, restitution: number): void {
    const { collider } = this.bodies.get(id);
    collider.setFriction(friction);
    collider.setRestitution(restitution);
  }

  applyImpulse(id: number, linear: Vector, angular: Vector): void {
    const { rigid } = this.bodies.get(id);
    rigid.applyImpulse(linear, true);
    rigid.applyTorqueImpulse(angular, true);
  }

  private contactOf(body: Body, other: Body): Touch | undefined {
    let touch: Touch | undefined;
    this.world.contactPair(body.collider, other.collider, (manifold, isFlipped) => {
      for (let i = 0; i < manifold.numContacts() && !touch; i++) {
        if (manifold.contactDist(i) < TOUCHING_GAP || manifold.contactImpulse(i) > 0) {
          const point = manifold.solverContactPoint(0) ?? body.rigid.translation();
          touch = {
            first: body.id,
            second: other.id,
            point,
            normal: scaled(manifold.normal(), isFlipped ? 1 : -1),
          };
        }
      }
    });
    return touch;
  }

  private overlapOf(body: Body, other: Body): Touch | undefined {
    const contact = this.world.intersectionPair(body.collider, other.collider)
      ? body.collider.contactCollider(other.collider, 1)
      : null;
    return contact
      ? { first: body.id, second: other.id, point: contact.point1, normal: contact.normal2 }
      : undefined;
  }

  private awake(): Body[] {
    return this.bodies
      .entries()
      .map(([, body]) => body)
      .filter(({ rigid }) => !rigid.isFixed() && !rigid.isSleeping());
  }

  private findTouches(stepped: Set<Body>): Touch[] {
    const touches: (Touch | undefined)[] = [];
    const visited = new Set<Body>();
    for (const body of stepped) {
      const others = (list: 'contactPairsWith' | 'intersectionPairsWith'): Body[] => {
        const found: Body[] = [];
        this.world[list](body.collider, (other) => found.push(this.byCollider.get(other.handle)));
        return found.filter((other) => !visited.has(other));
      };
      touches.push(...others('contactPairsWith').map((other) => this.contactOf(body, other)));
      touches.push(...others('intersectionPairsWith').map((other) => this.overlapOf(body, other)));
      visited.add(body);
    }
    return touches.filter((touch) => touch !== undefined);
  }

  step(seconds: number, gravity: Vector): Touch[] {
    const { x, y, z } = this.world.gravity;
    if (gravity.x !== x || gravity.y !== y || gravity.z !== z) {
      this.world.bodies.forEach((rigid) => {
        rigid.wakeUp();
      });
    }
    this.world.gravity = gravity;
    this.world.timestep = seconds;
    const wereAwake = this.awake();
    this.world.step(this.events, this.hooks);
    this.displaced.clear();
    return this.findTouches(new Set([...wereAwake, ...this.awake()]));
  }

  castRay({ origin, direction, length, mask }: Ray, ignored: number): Touch | undefined {
    const ray = new rapier.Ray(origin, direction);
    const accepts = (body?: Body): body is Body =>
      !!body && body.id !== ignored && (mask === 0 || (body.group & mask) !== 0);
    this.world.propagateModifiedBodyPositionsToColliders();
    const inTree = this.world.castRayAndGetNormal(
      ray,
      length,
      false,
      rapier.QueryFilterFlags.EXCLUDE_SENSORS,
      undefined,
      undefined,
      undefined,
      (collider) => accepts(this.byCollider.find(collider.handle)),
    );
    const hits = [...this.displaced]
      .filter((body) => accepts(body) && !body.collider.isSensor())
      .map((body) => ({ body, hit: body.collider.castRayAndGetNormal(ray, length, false) }));
    const nearest = [
      ...hits,
      ...(inTree ? [{ body: this.byCollider.get(inTree.collider.handle), hit: inTree }] : []),
    ]
      .flatMap(({ body, hit }) => (hit ? [{ body, hit }] : []))
      .sort((a, b) => a.hit.timeOfImpact - b.hit.timeOfImpact)
      .at(0);
    return (
      nearest && {
        first: nearest.body.id,
        second: 0,
        point: ray.pointAt(nearest.hit.timeOfImpact),
        normal: nearest.hit.normal,
      }
    );
  }

  dispose(): void {
    this.events.free();
    this.world.free();
  }
}

/** Starting Rapier again would take its memory from under the games that are running. */
let started: Promise<void> | undefined;

export async function load(): Promise<PhysicsEngine> {
  await (started ??= rapier.init());
  return { createSimulation: () => new RapierSimulation(), dispose: () => undefined };
}
