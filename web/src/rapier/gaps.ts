// How far a convex shape is from another, and how far it can move towards it. Rapier's own casts
// are off by a ten-thousandth of the larger shape's size, and hit what they slide along, but its
// distances are exact. So a cast here is Newton's method on the distance.
import type { Pose, Vector } from '../physics/engine.js';
import { rawOrigin, rawRotation, rawVector, readVector, scratch } from './raw.js';
import type { Convex } from './shapes.js';
import type { Path } from './tree.js';
import { add, along, dot, grow, reachOf, scale } from './vectors.js';

/** A cast must come this deep to hit, so that it passes what it only grazes. */
const DEPTH = 2e-4;

/** At less than this slant, a shape that touches another is moving along it. */
const LEAST_SLANT = 1e-3;

/** At this distance, rounding no longer disturbs a normal. */
const CLEARANCE = 0.05;

const MOST_STEPS = 24;
const FARTHEST = 1e9;

/** In the space of the target: a point on it, the normal out of it, and a gap or a way gone. */
export interface Gap {
  distance: number;
  point: Vector;
  normal: Vector;
}

function measure(target: Convex, probe: Convex, pose: Pose, layer: 'core' | 'whole') {
  const contact = target[layer].contactShape(
    ...rawOrigin(),
    probe[layer],
    rawVector(pose.position),
    rawRotation(pose.rotation),
    FARTHEST,
  );
  contact?.getComponents(scratch);
  contact?.free();
  return contact && { distance: scratch[0], point: readVector(1), normal: readVector(7) };
}

/**
 * Rapier's normal is rough for shapes that nearly touch, and can be wrong for one in another. So
 * they are parted along it, which leaves a true normal as it is, and measured again.
 */
function gapBetweenCores(target: Convex, probe: Convex, pose: Pose): Gap | undefined {
  const radii = target.radius + probe.radius;
  const first = measure(target, probe, pose, 'core');
  if (first && first.distance > CLEARANCE / 4) {
    return first;
  }
  // A point or a segment has no volume to tell a depth by.
  const rough = radii > 0 ? measure(target, probe, pose, 'whole') : first;
  if (!rough) {
    return undefined;
  }
  const shift = scale(rough.normal, CLEARANCE - rough.distance - radii);
  const gap = measure(
    target,
    probe,
    { position: add(pose.position, shift), rotation: pose.rotation },
    'core',
  );
  if (gap) {
    gap.distance -= dot(shift, gap.normal);
  }
  return gap;
}

/** The probe's pose is in the target's space. Rapier has no answer for some shapes in another. */
export function gapBetween(target: Convex, probe: Convex, pose: Pose): Gap | undefined {
  const gap = gapBetweenCores(target, probe, pose);
  if (gap) {
    gap.distance -= target.radius + probe.radius;
    gap.point = along(gap.point, gap.normal, target.radius);
  }
  return gap;
}

/** The box around a probe that moves, or around all within `reach` of it. */
export function pathOf(
  probe: Convex,
  pose: Pose,
  direction: Vector,
  length: number,
  reach = 0,
): Path {
  const half = grow(reachOf(pose.rotation, probe.coreHalf), probe.radius + reach + DEPTH);
  return { centre: pose.position, half, direction, length };
}

export interface Sweep extends Pose {
  direction: Vector;
  length: number;
  /** Whether it passes out of what it starts in, whichever way it goes. */
  isRay: boolean;
}

/** The distance between convex shapes is convex in time, so no step goes past the first touch. */
export function sweep(target: Convex, probe: Convex, cast: Sweep, length: number): Gap | undefined {
  const { position, rotation, direction, isRay } = cast;
  let gone = 0;
  let touch: Gap | undefined;
  for (let step = 0; step < MOST_STEPS; step++) {
    const gap = gapBetween(target, probe, { position: along(position, direction, gone), rotation });
    if (!gap) {
      return touch;
    }
    const slant = -dot(gap.normal, direction);
    const isInside = gap.distance < -DEPTH / 2;
    if (slant <= (gap.distance > DEPTH ? 0 : LEAST_SLANT) || (isInside && isRay && step === 0)) {
      return undefined;
    }
    const { point, normal } = gap;
    touch = { distance: Math.max(gone + gap.distance / slant, 0), point, normal };
    if (touch.distance > length) {
      return undefined;
    }
    if (isInside) {
      break;
    }
    gone += (gap.distance + DEPTH) / slant;
  }
  return touch;
}
