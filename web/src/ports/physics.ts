import type { Entity } from '../ecs/entity.js';
import * as abi from '../generated/abi.js';
import type { EntityHitInfo, ShapeQueryDesc } from '../generated/port-types.js';
import { PhysicsMethods, readEntityHit, shapeQueryElement } from '../generated/ports.js';
import { blank } from './blank.js';

/** Room for this many hits is made before their number is known. */
const USUAL_HITS = 64;

/**
 * Queries and pushes, in entities. A query sees each body as the last step left it, and a new
 * entity's where it stands. In a game with no `physics` it finds nothing.
 */
export class GamePhysics extends PhysicsMethods {
  /** Each body that the shape is in. The hits that `out` has already are filled again. */
  overlap(
    query: ShapeQueryDesc,
    ignored?: Entity | null,
    out: EntityHitInfo[] = [],
  ): EntityHitInfo[] {
    const m = this.marshal;
    const { c, scratch } = m.core;
    const queryAt = m.make(shapeQueryElement, query, 'overlap: query');
    const slot = ignored ? m.entity(ignored, 'overlap: ignored').slot : 0;
    let [count, room, hits] = [USUAL_HITS, 0, 0];
    while (count > room) {
      room = count;
      hits = scratch.take(room * abi.entityHit.SIZE);
      count = c.worldOverlap(m.world.at, queryAt, slot, ignored?.generation ?? 0, hits, room);
    }
    for (let index = 0; index < count; index++) {
      readEntityHit(m, hits + index * abi.entityHit.SIZE, (out[index] ??= blank()));
    }
    out.length = count;
    return m.core.finish(out);
  }
}
