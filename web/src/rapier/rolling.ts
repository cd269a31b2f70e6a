// Rapier keeps the contact points of a capsule or a cylinder until it has turned by a degree. Under
// one that rolls slowly they fall behind, and its weight then drives it on for ever. So it gets the
// rolling resistance that its weight would have on a point that far ahead.
import type { Vector } from '../physics/engine.js';
import type { Body } from './bodies.js';
import { rawVector } from './raw.js';
import { Y_AXIS, dot, length, multiply, rotate, scale } from './vectors.js';
import type { World } from './world.js';

const DEGREE = Math.PI / 180;

/** For a body that touches something. */
export function resistRolling(world: World, body: Body, seconds: number, gravity: Vector): void {
  const { roller, state, inertia, description } = body;
  if (!roller) {
    return;
  }
  const axis = rotate(multiply(state.rotation, roller.rotation), Y_AXIS);
  const spin = dot(state.angularVelocity, axis);
  if (Math.abs(spin) * seconds < 2 * DEGREE) {
    const radius = roller.shape.bounds.half.x;
    const least = Math.min(inertia.x, inertia.y, inertia.z);
    const stopping = (least + description.mass * radius ** 2) * Math.abs(spin);
    const most = description.mass * length(gravity) * radius * DEGREE * seconds;
    const impulse = scale(axis, -Math.sign(spin) * Math.min(stopping, most));
    world.bodies.rbApplyTorqueImpulse(body.handle, rawVector(impulse), false);
  }
}
