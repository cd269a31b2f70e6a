// Joints. Rapier measures its second frame from its first, so Seam's bodies go in the other order.
import * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import * as abi from '../generated/abi.js';
import type { JointDescription } from '../physics/engine.js';
import type { Body } from './bodies.js';
import { Fuse } from './fuse.js';
import { Link, RIGID, type Ends } from './link.js';
import { Y_AXIS, Z_AXIS, invert, multiply, rotate } from './vectors.js';

const { LinX, AngX, AngY, AngZ } = raw.RawJointAxis;

/** Axes as bits: X, Y and Z, and then the turns about them. */
const [SHIFTS, TURNS] = [0b000_111, 0b111_000];

/** An axis that rises by less than this is level. */
const LEVEL = 0.01;

function lockedAxesOf(kind: number): number {
  switch (kind) {
    case abi.JOINT_HINGE:
      return (SHIFTS | TURNS) & ~(1 << AngX);
    case abi.JOINT_SLIDER:
      return (SHIFTS | TURNS) & ~(1 << LinX);
    case abi.JOINT_BALL:
      return SHIFTS;
    default:
      return SHIFTS | TURNS;
  }
}

export class Joint {
  private link?: Link;
  private fuse?: Fuse;

  constructor(
    readonly id: number,
    private readonly ends: Ends,
    private readonly description: JointDescription,
  ) {}

  get bodies(): Body[] {
    return [this.ends.body, this.ends.other].filter((body) => body !== undefined);
  }

  /** Makes it in Rapier, unless it is there. That wakes its bodies. */
  attach(): void {
    if (this.link) {
      return;
    }
    const { kind, breakForce } = this.description;
    this.fuse = breakForce > 0 ? new Fuse(this.ends, this.description) : undefined;
    this.link = kind === abi.JOINT_DISTANCE ? this.linkAtDistance() : this.linkFrames();
    for (const body of this.bodies) {
      body.setJoined(true);
    }
  }

  detach(): void {
    this.link?.remove();
    this.fuse?.remove();
    this.link = this.fuse = undefined;
  }

  /**
   * Between bodies that cannot tip, one locked turn does all that there is to do. Rapier would
   * divide by the rounding of the others, and jam the joint or throw its bodies away.
   */
  private findIdleTurns(): number {
    const moving = this.bodies.filter((body) => body.isDynamic).map((body) => body.description);
    const areFlat = moving.every(({ isFlat }) => isFlat);
    if (!areFlat && moving.some(({ isFlat, locksRotation }) => isFlat || !locksRotation)) {
      return 0;
    }
    if (areFlat && moving.every(({ locksRotation }) => locksRotation)) {
      return TURNS;
    }
    const { kind, frame } = this.description;
    const up = rotate(
      invert(multiply(this.ends.body.state.rotation, frame.rotation)),
      areFlat ? Z_AXIS : Y_AXIS,
    );
    const rises = [kind === abi.JOINT_HINGE ? 0 : up.x, up.y, up.z].map(Math.abs);
    const most = Math.max(...rises);
    return most < LEVEL ? TURNS : TURNS & ~(1 << (AngX + rises.indexOf(most)));
  }

  /** Where there is a fuse, that holds the origins together, and this only what turns. */
  private linkFrames(): Link {
    const { kind, hasLimits, low, high } = this.description;
    const locked = lockedAxesOf(kind) & (this.fuse ? TURNS : ~0) & ~this.findIdleTurns();
    const link = new Link(this.ends, this.description, locked);
    if (kind === abi.JOINT_BALL && hasLimits) {
      link.limit(AngY, -high, high);
      link.limit(AngZ, -high, high);
    } else if (hasLimits && (kind === abi.JOINT_HINGE || !this.fuse)) {
      link.limit(kind === abi.JOINT_HINGE ? AngX : LinX, low, high);
    }
    this.drive(link, kind === abi.JOINT_HINGE ? AngX : LinX);
    return link;
  }

  private linkAtDistance(): Link {
    const { hasLimits, high, rest, stiffness, damping } = this.description;
    const link = new Link(this.ends, this.description, 'distance');
    if (hasLimits && !this.fuse) {
      link.limit(LinX, 0, high);
    } else if (!hasLimits && stiffness === 0 && damping === 0 && !this.fuse) {
      link.pull(LinX, rest, RIGID.stiffness, RIGID.damping);
    }
    this.drive(link, LinX);
    return link;
  }

  private drive(link: Link, axis: raw.RawJointAxis): void {
    const { motorSpeed, motorForce, rest, stiffness, damping } = this.description;
    if (motorForce > 0) {
      link.run(axis, motorSpeed, motorForce);
    } else if (stiffness > 0 || damping > 0) {
      link.pull(axis, rest, stiffness, damping);
    }
  }

  /** Before each step in which one of its bodies is awake. */
  prepare(seconds: number): void {
    this.attach();
    this.fuse?.prepare(seconds);
  }

  /** After such a step. */
  hasBroken(seconds: number): boolean {
    return this.fuse?.hasBlown(seconds) ?? false;
  }
}
