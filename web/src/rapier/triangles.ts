// Queries of a mesh. Each triangle is asked by itself, since a cast may start in one and hit
// another. Most of those near a round shape are ruled out by a plane, without a call into Rapier.
import type { Pose, Vector } from '../physics/engine.js';
import { gapBetween, pathOf, sweep, type Gap, type Sweep } from './gaps.js';
import { rawOrigin, rawVector, readVector, scratch } from './raw.js';
import { createTriangle, type Convex, type Mesh } from './shapes.js';
import * as vectors from './vectors.js';

const { ZERO, along, cross, dot, invert, rotate, scale, subtract, unit, vector } = vectors;

/** A triangle that is no nearer by this much is not worth asking. */
const TIE = 1e-5;

const clamp = (value: number, most: number): number => Math.min(Math.max(value, -most), most);

/** The least that the gap can be, seen along a direction from the triangle to the probe. */
function gapAlong(axis: Vector, [a, b, c]: Vector[], probe: Convex, pose: Pose): number {
  const { x, y, z } = rotate(invert(pose.rotation), axis);
  const core = probe.coreHalf;
  const reach = Math.abs(x) * core.x + Math.abs(y) * core.y + Math.abs(z) * core.z + probe.radius;
  return dot(pose.position, axis) - reach - Math.max(dot(a, axis), dot(b, axis), dot(c, axis));
}

/** The best direction for a small triangle: from its middle to the nearest of the probe. */
function wayFrom([a, b, c]: Vector[], probe: Convex, position: Vector, { rotation }: Pose): Vector {
  const middle = vector((a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3, (a.z + b.z + c.z) / 3);
  const { x, y, z } = rotate(invert(rotation), subtract(middle, position));
  const core = probe.coreHalf;
  const way = vector(clamp(x, core.x) - x, clamp(y, core.y) - y, clamp(z, core.z) - z);
  return rotate(rotation, unit(way));
}

/** The best for a large one. */
function normalOf([a, b, c]: Vector[], towards: Vector): Vector {
  const normal = unit(cross(subtract(b, a), subtract(c, a)));
  return dot(normal, subtract(towards, a)) < 0 ? scale(normal, -1) : normal;
}

function ask(corners: Vector[], question: (triangle: Convex) => Gap | undefined): Gap | undefined {
  const triangle = createTriangle(corners);
  const answer = question(triangle);
  triangle.free();
  return answer;
}

export function sweepMesh(mesh: Mesh, probe: Convex, cast: Sweep): Gap | undefined {
  const { position, direction } = cast;
  const path = pathOf(probe, cast, direction, cast.length);
  const staysClear = (axis: Vector, corners: Vector[]): boolean =>
    gapAlong(axis, corners, probe, cast) > Math.max(-dot(axis, direction) * (path.length - TIE), 0);
  let nearest: Gap | undefined;
  mesh.triangles.follow(path, (index) => {
    const corners = mesh.cornersOf(index);
    const end = along(position, direction, path.length);
    if (
      !staysClear(wayFrom(corners, probe, end, cast), corners) &&
      !staysClear(normalOf(corners, position), corners)
    ) {
      const hit = ask(corners, (triangle) => sweep(triangle, probe, cast, path.length));
      nearest = hit ?? nearest;
      path.length = hit?.distance ?? path.length;
    }
  });
  return nearest;
}

export function gapToMesh(mesh: Mesh, probe: Convex, pose: Pose, reach: number): Gap | undefined {
  let nearest: Gap | undefined;
  mesh.triangles.follow(pathOf(probe, pose, ZERO, 0, reach), (index) => {
    const corners = mesh.cornersOf(index);
    const least = nearest ? nearest.distance - TIE : reach;
    if (
      gapAlong(wayFrom(corners, probe, pose.position, pose), corners, probe, pose) <= least &&
      gapAlong(normalOf(corners, pose.position), corners, probe, pose) <= least
    ) {
      const gap = ask(corners, (triangle) => gapBetween(triangle, probe, pose));
      nearest = gap && gap.distance <= least ? gap : nearest;
    }
  });
  return nearest;
}

export function castRayAtMesh(mesh: Mesh, cast: Sweep): Gap | undefined {
  const { position, direction, length } = cast;
  const [from, way] = [rawVector(position), rawVector(direction)];
  const hit = mesh.whole.castRayAndGetNormal(...rawOrigin(), from, way, length, true);
  if (!hit) {
    return undefined;
  }
  const distance = hit.time_of_impact();
  hit.normal(scratch);
  hit.free();
  const normal = scale(readVector(), dot(readVector(), direction) > 0 ? -1 : 1);
  return { distance, point: along(position, direction, distance), normal };
}
