// The arithmetic of vectors and poses.
import type { Pose, Rotation, Vector } from '../physics/engine.js';

export const vector = (x: number, y: number, z: number): Vector => ({ x, y, z });

export const ZERO = vector(0, 0, 0);
export const X_AXIS = vector(1, 0, 0);
export const Y_AXIS = vector(0, 1, 0);
export const Z_AXIS = vector(0, 0, 1);
export const IDENTITY: Rotation = { x: 0, y: 0, z: 0, w: 1 };
export const ORIGIN: Pose = { position: ZERO, rotation: IDENTITY };

export const dot = (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (a: Vector): number => Math.sqrt(dot(a, a));
export const scale = (a: Vector, factor: number): Vector =>
  vector(a.x * factor, a.y * factor, a.z * factor);
export const along = (from: Vector, way: Vector, distance: number): Vector =>
  vector(from.x + way.x * distance, from.y + way.y * distance, from.z + way.z * distance);
export const add = (a: Vector, b: Vector): Vector => along(a, b, 1);
export const subtract = (a: Vector, b: Vector): Vector => along(a, b, -1);
export const cross = (a: Vector, b: Vector): Vector =>
  vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const unit = (a: Vector): Vector => (length(a) > 0 ? scale(a, 1 / length(a)) : X_AXIS);

export const invert = ({ x, y, z, w }: Rotation): Rotation => ({ x: -x, y: -y, z: -z, w });

export function rotate({ x, y, z, w }: Rotation, a: Vector): Vector {
  const u = y * a.z - z * a.y;
  const v = z * a.x - x * a.z;
  const t = x * a.y - y * a.x;
  return vector(
    a.x + 2 * (w * u + y * t - z * v),
    a.y + 2 * (w * v + z * u - x * t),
    a.z + 2 * (w * t + x * v - y * u),
  );
}

/** Turns by `b`, and then by `a`. */
export const multiply = (a: Rotation, b: Rotation): Rotation => ({
  x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
  y: a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
  z: a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
  w: a.w * b.w - dot(a, b),
});

/** The least turn that lays the X axis on the line along `way`, pointing either way. */
export function turnTo(way: Vector): Rotation {
  const { x, y, z } = unit(way.x < 0 ? scale(way, -1) : way);
  const size = Math.sqrt(2 + 2 * x);
  return { x: 0, y: -z / size, z: y / size, w: (1 + x) / size };
}

export const place = (pose: Pose, point: Vector): Vector =>
  add(pose.position, rotate(pose.rotation, point));

export const combine = (parent: Pose, local: Pose): Pose => ({
  position: place(parent, local.position),
  rotation: multiply(parent.rotation, local.rotation),
});

/** Undoes `combine`. */
export function relativeTo(parent: Pose, pose: Pose): Pose {
  const back = invert(parent.rotation);
  return {
    position: rotate(back, subtract(pose.position, parent.position)),
    rotation: multiply(back, pose.rotation),
  };
}

/** Half the sides of the upright box around a turned one. */
export function reachOf(rotation: Rotation, half: Vector): Vector {
  const a = rotate(rotation, vector(half.x, 0, 0));
  const b = rotate(rotation, vector(0, half.y, 0));
  const c = rotate(rotation, vector(0, 0, half.z));
  const { abs } = Math;
  return vector(
    abs(a.x) + abs(b.x) + abs(c.x),
    abs(a.y) + abs(b.y) + abs(c.y),
    abs(a.z) + abs(b.z) + abs(c.z),
  );
}

export const grow = ({ x, y, z }: Vector, margin: number): Vector =>
  vector(x + margin, y + margin, z + margin);
