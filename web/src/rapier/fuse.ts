// What holds a joint that can break. Rapier does not tell what force a joint carries. So the origins
// are held by stiff springs that give no more than the breaking force, and the joint has broken
// once they are farther apart than such a force stretches those, and still parting.
import * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import * as abi from '../generated/abi.js';
import type { JointDescription, Pose, Vector } from '../physics/engine.js';
import type { Body } from './bodies.js';
import { Link, type Ends } from './link.js';
import * as vectors from './vectors.js';

const { ORIGIN, ZERO, X_AXIS, combine, dot, length, subtract, unit, vector } = vectors;
const { LinX, LinY, LinZ } = raw.RawJointAxis;

/** In radians a second. A faster spring than Rapier's substeps would be no stiffer. */
const FREQUENCY = 240;

/** The springs' damping over their stiffness, in seconds. */
const LAG = 1 / 60;

/** A parting that no rounding explains. */
const LEAST_GIVE = 0.005;

/** The cosine of the angle by which the load may turn before the springs are aimed again. */
const WELL_AIMED = 0.97;

/** How fast a force of 1 moves a point of a body, at its centre and at worst. */
function mobilityOf(body: Body | undefined, { position }: Pose): [number, number] {
  if (!body?.isDynamic) {
    return [0, 0];
  }
  const { x, y, z } = body.inertia;
  const linear = 1 / body.description.mass;
  return [linear, linear + dot(position, position) / Math.min(x, y, z)];
}

function velocityAt(body: Body | undefined, point: Vector): Vector {
  const { position = ZERO, velocity = ZERO, angularVelocity = ZERO } = body?.state ?? {};
  return vectors.add(velocity, vectors.cross(angularVelocity, subtract(point, position)));
}

export class Fuse {
  private readonly link: Link;
  private readonly stiffness: number;
  private readonly give: number;
  /** Whether it is a slider or a distance, whose position is a length. */
  private readonly hasLength: boolean;
  /** The length that it holds: a rod's, or that of a limit that it has reached. */
  private stop?: number;
  /** Where the first spring points, in the other frame. */
  private aimed = X_AXIS;
  private before = { position: 0, strain: 0 };

  constructor(
    private readonly ends: Ends,
    private readonly joint: JointDescription,
  ) {
    const { kind, frame, otherFrame, breakForce } = joint;
    const [a, b] = [mobilityOf(ends.body, frame), mobilityOf(ends.other, otherFrame)];
    this.stiffness = FREQUENCY ** 2 / (a[0] + b[0]);
    this.give = LEAST_GIVE + (1.5 * breakForce * (a[1] + b[1])) / FREQUENCY ** 2;
    this.hasLength = kind === abi.JOINT_SLIDER || kind === abi.JOINT_DISTANCE;
    this.link = new Link(ends, joint, kind === abi.JOINT_DISTANCE ? 'distance' : 0);
    if (kind !== abi.JOINT_DISTANCE) {
      for (const axis of this.hasLength ? [LinY, LinZ] : [LinX, LinY, LinZ]) {
        this.hold(axis, 0);
      }
    }
    if (!this.hasLength) {
      // Springs along a lever and across it do not disturb each other, so they settle soonest.
      const lever = a[1] >= b[1] ? frame : otherFrame;
      this.aim(vectors.rotate(vectors.invert(lever.rotation), lever.position));
    }
  }

  private hold(axis: raw.RawJointAxis, at: number): void {
    this.link.pull(axis, at, this.stiffness, LAG * this.stiffness, this.joint.breakForce);
  }

  /** Each spring has the whole force, so together they hold more unless one lies along the load. */
  private aim(way: Vector): void {
    const roll = Math.atan2(way.z, way.y) / 2;
    const turn = this.hasLength
      ? { x: Math.sin(roll), y: 0, z: 0, w: Math.cos(roll) }
      : vectors.turnTo(way);
    this.aimed = unit(way);
    this.link.aim(vectors.multiply(this.joint.otherFrame.rotation, turn));
  }

  /** Its length and how fast that grows, and how far the origins are apart where they may not be. */
  private measure(): { position: number; speed: number; slip: Vector } {
    const { body, other } = this.ends;
    const own = combine(body.state, this.joint.frame);
    const base = combine(other?.state ?? ORIGIN, this.joint.otherFrame);
    const offset = vectors.relativeTo(base, own).position;
    if (!this.hasLength) {
      return { position: 0, speed: 0, slip: offset };
    }
    const isSlider = this.joint.kind === abi.JOINT_SLIDER;
    const axis = isSlider ? X_AXIS : unit(offset);
    const velocity = subtract(velocityAt(body, own.position), velocityAt(other, own.position));
    return {
      position: dot(offset, axis),
      speed: dot(velocity, vectors.rotate(base.rotation, axis)),
      slip: isSlider ? vector(0, offset.y, offset.z) : ZERO,
    };
  }

  private strainOf(position: number, slip: Vector): number {
    return Math.hypot(length(slip), position - (this.stop ?? position));
  }

  /** A spring pushes as well as pulls, so it stands for a limit only while that is passed. */
  private stopFor(position: number): number | undefined {
    const { kind, hasLimits, low, high, rest, stiffness, damping } = this.joint;
    if (hasLimits && this.hasLength) {
      return position > high ? high : position < low && kind === abi.JOINT_SLIDER ? low : undefined;
    }
    return kind === abi.JOINT_DISTANCE && stiffness === 0 && damping === 0 ? rest : undefined;
  }

  prepare(seconds: number): void {
    const { position, speed, slip } = this.measure();
    const stop = this.stopFor(position + speed * seconds);
    if (stop !== this.stop) {
      this.stop = stop;
      if (stop === undefined) {
        this.link.cap(LinX, 0);
      } else {
        this.hold(LinX, stop);
      }
    }
    const isLoaded = length(slip) * this.stiffness > this.joint.breakForce / 2;
    if (isLoaded && Math.abs(dot(unit(slip), this.aimed)) < WELL_AIMED) {
      this.aim(slip);
    }
    this.before = { position, strain: this.strainOf(position, slip) };
  }

  hasBlown(seconds: number): boolean {
    const { rest, stiffness, damping, breakForce } = this.joint;
    const { position, slip } = this.measure();
    const speed = (position - this.before.position) / seconds;
    const spring = this.hasLength ? stiffness * (position - rest) + damping * speed : 0;
    const strain = this.strainOf(position, slip);
    return Math.abs(spring) > breakForce || strain > Math.max(this.give, this.before.strain);
  }

  remove(): void {
    this.link.remove();
  }
}
