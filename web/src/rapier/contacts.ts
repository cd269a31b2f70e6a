// Which bodies touch. Rapier tells when two colliders come near and when they part, so a pair that
// stays together costs no call into it.
import type * as raw from '@dimforge/rapier3d/rapier_wasm3d_bg.js';
import type { Touch } from '../physics/engine.js';
import type { Table } from '../table.js';
import type { Body, Part } from './bodies.js';
import { gapTo } from './queries.js';
import { readVector, scratch } from './raw.js';
import { Mesh } from './shapes.js';
import * as vectors from './vectors.js';
import type { World } from './world.js';

const { combine, length, place, rotate, scale } = vectors;

/** Rapier lists points before they touch. This close counts. */
const TOUCHING_GAP = 0.005;

interface Pair {
  first: Part;
  second: Part;
  /** As it was when they came to touch. */
  touch?: Touch;
  isOver: boolean;
}

const poseOf = (part: Part) => combine(part.body.state, part);

function touchIn(manifold: raw.RawContactManifold, first: Part, second: Part): Touch | undefined {
  for (let index = 0; index < manifold.num_contacts(); index++) {
    if (manifold.contact_dist(index) < TOUCHING_GAP || manifold.contact_impulse(index) > 0) {
      // The step has moved them since, so the point is taken on the slower one.
      const isOnFirst = length(first.body.state.velocity) < length(second.body.state.velocity);
      manifold[isOnFirst ? 'contact_local_p1' : 'contact_local_p2'](index, scratch);
      const point = place(poseOf(isOnFirst ? first : second), readVector());
      manifold.normal(scratch);
      const normal = scale(readVector(), -1);
      return { first: first.body.id, second: second.body.id, point, normal, distance: 0 };
    }
  }
  return undefined;
}

/** Rapier keeps no point for a trigger. */
function touchOfTrigger({ first, second }: Pair): Touch {
  const [probe, target] = first.shape instanceof Mesh ? [second, first] : [first, second];
  const pose = poseOf(target);
  const relative = vectors.relativeTo(pose, poseOf(probe));
  const gap =
    probe.shape instanceof Mesh ? undefined : gapTo(target.shape, probe.shape, relative, 0);
  return {
    first: probe.body.id,
    second: target.body.id,
    point: place(pose, gap?.point ?? relative.position),
    normal: rotate(pose.rotation, gap?.normal ?? vectors.unit(relative.position)),
    distance: 0,
  };
}

export class Contacts {
  /** The pairs of each body, by the other body. Compounds have more than one. */
  private readonly pairs = new Map<Body, Map<Body, Pair[]>>();
  /** Those that began or ended in this step, and must be listed even if they are over. */
  private readonly recent = new Set<Pair>();

  constructor(
    private readonly world: World,
    private readonly parts: Table<Part>,
  ) {}

  private between(a: Body, b: Body): Pair[] {
    let pairs = this.pairs.get(a)?.get(b);
    if (!pairs) {
      pairs = [];
      for (const [body, other] of [
        [a, b],
        [b, a],
      ]) {
        this.pairs.set(body, (this.pairs.get(body) ?? new Map<Body, Pair[]>()).set(other, pairs));
      }
    }
    return pairs;
  }

  private end(pair: Pair): void {
    const [a, b] = [pair.first.body, pair.second.body];
    const pairs = this.between(a, b);
    pairs.splice(pairs.indexOf(pair), 1);
    if (pairs.length === 0) {
      this.pairs.get(a)?.delete(b);
      this.pairs.get(b)?.delete(a);
    }
  }

  hasAny(body: Body): boolean {
    return (this.pairs.get(body)?.size ?? 0) > 0;
  }

  remove(body: Body): void {
    for (const other of this.pairs.get(body)?.keys() ?? []) {
      this.pairs.get(other)?.delete(body);
    }
    this.pairs.delete(body);
  }

  private takeEvents(isFirstSlice: boolean): void {
    this.world.events.drainCollisionEvents((a: number, b: number, isStart: boolean) => {
      const [first, second] = [this.parts.find(a), this.parts.find(b)];
      if (!first || !second) {
        return;
      }
      const holds = (pair: Pair, part: Part) => pair.first === part || pair.second === part;
      const pairs = this.between(first.body, second.body);
      let pair = pairs.find((each) => holds(each, first) && holds(each, second));
      if (!pair) {
        pairs.push((pair = { first, second, isOver: false }));
      }
      pair.isOver = !isStart;
      // Rapier looks before it moves anything, so such a pair had parted before the step.
      if (isFirstSlice && !isStart && !this.recent.has(pair)) {
        this.end(pair);
      } else {
        this.recent.add(pair);
      }
    });
  }

  private inspect(pair: Pair): Touch | undefined {
    const { first, second } = pair;
    if (first.body.description.isTrigger || second.body.description.isTrigger) {
      return touchOfTrigger(pair);
    }
    const found = this.world.narrowPhase.contact_pair(first.handle, second.handle);
    const [a, b] = found?.collider1() === first.handle ? [first, second] : [second, first];
    let touch;
    for (let index = 0; found && !touch && index < found.numContactManifolds(); index++) {
      const manifold = found.contactManifold(index);
      touch = manifold && touchIn(manifold, a, b);
      manifold?.free();
    }
    found?.free();
    return touch;
  }

  /**
   * After each slice of a step: every pair of bodies that has an active one, and that has touched
   * in the step so far.
   */
  list(active: Set<Body>, isFirstSlice: boolean): Touch[] {
    const touches: Touch[] = [];
    const isTouching = (pair: Pair): Touch | undefined => (pair.touch ??= this.inspect(pair));
    let body: Body;
    const visit = (pairs: Pair[], other: Body): void => {
      const touch = (other.id > body.id || !active.has(other)) && pairs.find(isTouching)?.touch;
      if (touch) {
        touches.push(touch);
      }
    };
    this.takeEvents(isFirstSlice);
    for (body of active) {
      this.pairs.get(body)?.forEach(visit);
    }
    return touches;
  }

  finishStep(): void {
    for (const pair of this.recent) {
      if (pair.isOver) {
        this.end(pair);
      }
    }
    this.recent.clear();
  }
}
