// Rays, shape casts and overlaps. They leave Rapier's world alone, so asking changes no result.
import type { Pose, Query, Touch } from '../physics/engine.js';
import { Table } from '../table.js';
import type { Body } from './bodies.js';
import { gapBetween, sweep, type Gap, type Sweep } from './gaps.js';
import { rawRotation, rawVector, readVector, scratch } from './raw.js';
import { Mesh, createPoint, createPrimitive, createTriangle } from './shapes.js';
import type { Convex, Shape } from './shapes.js';
import { Tree, type Path } from './tree.js';
import * as vectors from './vectors.js';

const { IDENTITY, ZERO, along, combine, dot, grow, invert, place, reachOf, rotate } = vectors;

/** A body that moves has a box this much too large, so that it need not get a new one each step. */
const SLACK = 0.25;

/** Covers rounding, where a box is only just met. */
const MARGIN = 1e-3;

const accepts = ({ group, mask, kinds, ignored }: Query, body: Body): boolean =>
  body.id !== ignored &&
  (body.kind & kinds) !== 0 &&
  (body.description.group & mask) !== 0 &&
  (group === 0 || (body.description.mask & group) !== 0);

function pathOf(probe: Convex, cast: Omit<Sweep, 'isRay'>, margin: number): Path {
  const half = grow(reachOf(cast.rotation, probe.bounds.half), margin + MARGIN);
  return { centre: cast.position, half, direction: cast.direction, length: cast.length };
}

const poseOf = ({ origin, rotation }: Query): Pose => ({ position: origin, rotation });

const touchOf = (body: Body, pose: Pose, { distance, point, normal }: Gap): Touch => ({
  first: body.id,
  second: 0,
  point: place(pose, point),
  normal: rotate(pose.rotation, normal),
  distance,
});

function castRayAtMesh(mesh: Mesh, { position, direction, length }: Sweep): Gap | undefined {
  const [from, way] = [rawVector(position), rawVector(direction)];
  const origin = [rawVector(ZERO), rawRotation(IDENTITY)] as const;
  const hit = mesh.whole.castRayAndGetNormal(...origin, from, way, length, true);
  if (!hit) {
    return undefined;
  }
  const distance = hit.time_of_impact();
  hit.normal(scratch);
  hit.free();
  const normal = vectors.scale(readVector(), dot(readVector(), direction) > 0 ? -1 : 1);
  return { distance, point: along(position, direction, distance), normal };
}

/** Each triangle by itself, since a cast may start in one and hit another. */
function sweepMesh(mesh: Mesh, probe: Convex, cast: Sweep): Gap | undefined {
  const path = pathOf(probe, cast, 0);
  let nearest: Gap | undefined;
  mesh.triangles.follow(path, (index) => {
    const triangle = createTriangle(mesh.cornersOf(index));
    const hit = sweep(triangle, probe, { ...cast, length: path.length });
    triangle.free();
    nearest = hit ?? nearest;
    path.length = hit?.distance ?? path.length;
  });
  return nearest;
}

function castAt(shape: Shape, probe: Convex, cast: Sweep): Gap | undefined {
  if (!(shape instanceof Mesh)) {
    return sweep(shape, probe, cast);
  }
  return cast.isRay ? castRayAtMesh(shape, cast) : sweepMesh(shape, probe, cast);
}

const nearer = <Found extends Gap>(a?: Found, b?: Found): Found | undefined =>
  a && (!b || a.distance <= b.distance) ? a : b;

/** The pose is in the shape's space. What is farther than `reach` may be passed over. */
export function gapTo(shape: Shape, probe: Convex, pose: Pose, reach: number): Gap | undefined {
  if (!(shape instanceof Mesh)) {
    return gapBetween(shape, probe, pose);
  }
  let nearest: Gap | undefined;
  const path = pathOf(probe, { ...pose, direction: ZERO, length: 0 }, reach);
  shape.triangles.follow(path, (index) => {
    const triangle = createTriangle(shape.cornersOf(index));
    nearest = nearer(nearest, gapBetween(triangle, probe, pose));
    triangle.free();
  });
  return nearest;
}

export class Queries {
  private readonly tree = new Tree();
  private readonly leaves = new Table<number>();
  /** The tree learns of these at the next query, so a game that asks nothing pays nothing. */
  private readonly moved = new Set<Body>();

  constructor(private readonly bodies: Table<Body>) {}

  /** For a body that is new, too. */
  move(body: Body): void {
    this.moved.add(body);
  }

  remove(body: Body): void {
    const leaf = this.leaves.take(body.id);
    this.moved.delete(body);
    if (leaf !== undefined) {
      this.tree.remove(leaf);
    }
  }

  private update(body: Body): void {
    const box = body.bounds();
    const leaf = this.leaves.find(body.id);
    if (leaf !== undefined) {
      if (this.tree.holds(leaf, box)) {
        return;
      }
      this.tree.remove(leaf);
      box.half = grow(box.half, SLACK);
    }
    this.leaves.set(body.id, this.tree.add(body.id, box));
  }

  /** Visits each part of each body that may lie on the path. */
  private follow(query: Query, path: Path, visit: (body: Body, shape: Shape, pose: Pose) => void) {
    if (this.moved.size > 0) {
      this.moved.forEach((body) => {
        this.update(body);
      });
      this.moved.clear();
    }
    this.tree.follow(path, (id) => {
      const body = this.bodies.get(id);
      for (const part of accepts(query, body) ? body.parts : []) {
        visit(body, part.shape, combine(body.state, part));
      }
    });
  }

  cast(query: Query, isRay: boolean): Touch | undefined {
    const probe = isRay ? createPoint() : createPrimitive(query.collider);
    const start = poseOf(query);
    const path = pathOf(probe, { ...start, direction: query.direction, length: query.length }, 0);
    let nearest: Touch | undefined;
    this.follow(query, path, (body, shape, pose) => {
      const { position, rotation } = vectors.relativeTo(pose, start);
      const direction = rotate(invert(pose.rotation), query.direction);
      const hit = castAt(shape, probe, {
        position,
        rotation,
        direction,
        length: path.length,
        isRay,
      });
      nearest = hit ? touchOf(body, pose, hit) : nearest;
      path.length = hit?.distance ?? path.length;
    });
    probe.free();
    return nearest;
  }

  overlap(query: Query): Touch[] {
    const probe = createPrimitive(query.collider);
    const start = poseOf(query);
    const found = new Map<Body, Touch>();
    const path = pathOf(probe, { ...start, direction: ZERO, length: 0 }, query.length);
    this.follow(query, path, (body, shape, pose) => {
      const gap = gapTo(shape, probe, vectors.relativeTo(pose, start), query.length);
      if (gap && gap.distance <= (found.get(body)?.distance ?? query.length)) {
        found.set(body, touchOf(body, pose, gap));
      }
    });
    probe.free();
    return [...found.values()];
  }
}
