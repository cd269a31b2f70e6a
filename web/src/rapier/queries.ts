// Rays, shape casts and overlaps. They leave Rapier's world alone, so asking changes no result.
import type { Pose, Query, Touch } from '../physics/engine.js';
import { Table } from '../table.js';
import type { Body } from './bodies.js';
import { gapBetween, pathOf, sweep, type Gap, type Sweep } from './gaps.js';
import { Mesh, createPoint, createPrimitive, type Convex, type Shape } from './shapes.js';
import { Tree, type Path } from './tree.js';
import { castRayAtMesh, gapToMesh, sweepMesh } from './triangles.js';
import { ZERO, combine, grow, invert, place, relativeTo, rotate } from './vectors.js';

/** A body that moves has a box this much too large, so that it need not get a new one each step. */
const SLACK = 0.25;

const accepts = ({ group, mask, kinds, ignored }: Query, body: Body): boolean =>
  body.id !== ignored &&
  (body.kind & kinds) !== 0 &&
  (body.description.group & mask) !== 0 &&
  (group === 0 || (body.description.mask & group) !== 0);

const poseOf = ({ origin, rotation }: Query): Pose => ({ position: origin, rotation });

const touchOf = (body: Body, pose: Pose, { distance, point, normal }: Gap): Touch => ({
  first: body.id,
  second: 0,
  point: place(pose, point),
  normal: rotate(pose.rotation, normal),
  distance,
});

function castAt(shape: Shape, probe: Convex, cast: Sweep): Gap | undefined {
  if (!(shape instanceof Mesh)) {
    return sweep(shape, probe, cast, cast.length);
  }
  return cast.isRay ? castRayAtMesh(shape, cast) : sweepMesh(shape, probe, cast);
}

/** The pose is in the shape's space. What is farther than `reach` may be passed over. */
export const gapTo = (shape: Shape, probe: Convex, pose: Pose, reach: number): Gap | undefined =>
  shape instanceof Mesh ? gapToMesh(shape, probe, pose, reach) : gapBetween(shape, probe, pose);

const isSame = (a: Query['collider'], b: Query['collider']): boolean =>
  a.kind === b.kind &&
  a.radius === b.radius &&
  a.height === b.height &&
  a.size.x === b.size.x &&
  a.size.y === b.size.y &&
  a.size.z === b.size.z;

export class Queries {
  private readonly tree = new Tree();
  private readonly leaves = new Table<number>();
  /** The tree learns of these at the next query, so a game that asks nothing pays nothing. */
  private readonly moved = new Set<Body>();
  private readonly point = createPoint();
  /** A character asks with one shape several times. */
  private last?: { collider: Query['collider']; probe: Convex };

  constructor(private readonly bodies: Table<Body>) {}

  private probeOf({ collider }: Query): Convex {
    if (!this.last || !isSame(this.last.collider, collider)) {
      this.last?.probe.free();
      this.last = { collider, probe: createPrimitive(collider) };
    }
    return this.last.probe;
  }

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
    const probe = isRay ? this.point : this.probeOf(query);
    const start = poseOf(query);
    const path = pathOf(probe, start, query.direction, query.length);
    let nearest: Touch | undefined;
    this.follow(query, path, (body, shape, pose) => {
      const { position, rotation } = relativeTo(pose, start);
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
    return nearest;
  }

  overlap(query: Query): Touch[] {
    const probe = this.probeOf(query);
    const start = poseOf(query);
    const found = new Map<Body, Touch>();
    const path = pathOf(probe, start, ZERO, 0, query.length);
    this.follow(query, path, (body, shape, pose) => {
      const gap = gapTo(shape, probe, relativeTo(pose, start), query.length);
      if (gap && gap.distance <= (found.get(body)?.distance ?? query.length)) {
        found.set(body, touchOf(body, pose, gap));
      }
    });
    return [...found.values()];
  }

  free(): void {
    this.point.free();
    this.last?.probe.free();
  }
}
