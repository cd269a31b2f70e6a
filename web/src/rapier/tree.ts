// A tree of boxes that can be changed at any time. Rapier's own learns of changes only in a step,
// and does not tell which triangles of a mesh lie near a path.
import type { Vector } from '../physics/engine.js';
import { add, scale, subtract, vector } from './vectors.js';

const NONE = -1;

/** A node has its box's low and high corners, and these links. A leaf has an item and no `RIGHT`. */
const [LEFT, RIGHT, PARENT, HEIGHT, LINKS, CORNERS] = [0, 1, 2, 3, 4, 6];
const ITEM = LEFT;

export interface Box {
  centre: Vector;
  half: Vector;
}

export function boxAround(points: Vector[]): Box {
  const extreme = (pick: typeof Math.min): Vector =>
    points.reduce((a, b) => vector(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)));
  const low = extreme(Math.min);
  const half = scale(subtract(extreme(Math.max), low), 0.5);
  return { centre: add(low, half), half };
}

/** A box that moves. A visitor may shorten `length`, to be spared what lies farther on. */
export interface Path extends Box {
  direction: Vector;
  length: number;
}

export class Tree {
  private boxes = new Float64Array(CORNERS);
  private links = new Int32Array(LINKS);
  private readonly unused: number[] = [];
  private count = 0;
  private root = NONE;

  /** Gives the leaf. */
  add(item: number, { centre, half }: Box): number {
    const leaf = this.take(item, NONE);
    const low = [centre.x - half.x, centre.y - half.y, centre.z - half.z];
    const high = [centre.x + half.x, centre.y + half.y, centre.z + half.z];
    this.boxes.set(low, leaf * CORNERS);
    this.boxes.set(high, leaf * CORNERS + 3);
    if (this.root === NONE) {
      return (this.root = leaf);
    }
    const sibling = this.findSibling(leaf);
    const branch = this.take(sibling, leaf);
    this.replace(sibling, branch);
    this.adopt(branch, LEFT, sibling);
    this.adopt(branch, RIGHT, leaf);
    this.refitFrom(branch);
    return leaf;
  }

  remove(leaf: number): void {
    const branch = this.link(leaf, PARENT);
    this.unused.push(leaf);
    if (branch === NONE) {
      this.root = NONE;
      return;
    }
    this.unused.push(branch);
    this.replace(branch, this.link(branch, 1 - this.sideOf(leaf)));
    this.refitFrom(this.link(branch, PARENT));
  }

  holds(leaf: number, { centre, half }: Box): boolean {
    const spans = (axis: number, middle: number, reach: number): boolean =>
      this.boxes[leaf * CORNERS + axis] <= middle - reach &&
      this.boxes[leaf * CORNERS + axis + 3] >= middle + reach;
    return spans(0, centre.x, half.x) && spans(1, centre.y, half.y) && spans(2, centre.z, half.z);
  }

  /** Visits the items whose boxes the path meets, the nearer ones first as a rule. */
  follow(path: Path, visit: (item: number) => void): void {
    const descend = (node: number, entry: number): void => {
      if (entry > path.length) {
        return;
      }
      const left = this.link(node, LEFT);
      const right = this.link(node, RIGHT);
      if (right === NONE) {
        visit(this.link(node, ITEM));
        return;
      }
      const toLeft = this.entryOf(left, path);
      const toRight = this.entryOf(right, path);
      descend(toLeft <= toRight ? left : right, Math.min(toLeft, toRight));
      descend(toLeft <= toRight ? right : left, Math.max(toLeft, toRight));
    };
    if (this.root !== NONE) {
      descend(this.root, this.entryOf(this.root, path));
    }
  }

  /** How far along the path it meets a node's box, or Infinity. */
  private entryOf(node: number, { centre, half, direction }: Path): number {
    let entry = 0;
    let exit = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const from = part(centre, axis);
      const reach = part(half, axis);
      const speed = part(direction, axis);
      const low = this.boxes[node * CORNERS + axis] - reach - from;
      const high = this.boxes[node * CORNERS + axis + 3] + reach - from;
      if (speed !== 0) {
        entry = Math.max(entry, (speed > 0 ? low : high) / speed);
        exit = Math.min(exit, (speed > 0 ? high : low) / speed);
      } else if (low > 0 || high < 0) {
        return Infinity;
      }
    }
    return entry <= exit ? entry : Infinity;
  }

  private link(node: number, which: number): number {
    return this.links[node * LINKS + which];
  }

  private sideOf(node: number): number {
    return this.link(this.link(node, PARENT), LEFT) === node ? LEFT : RIGHT;
  }

  private take(left: number, right: number): number {
    const node = this.unused.pop() ?? this.count++;
    if (this.count * LINKS > this.links.length) {
      const { boxes, links } = this;
      (this.boxes = new Float64Array(2 * boxes.length)).set(boxes);
      (this.links = new Int32Array(2 * links.length)).set(links);
    }
    this.links.set([left, right, NONE, 0], node * LINKS);
    return node;
  }

  private adopt(parent: number, side: number, child: number): void {
    this.links[parent * LINKS + side] = child;
    this.links[child * LINKS + PARENT] = parent;
  }

  private replace(node: number, by: number): void {
    if (node === this.root) {
      this.root = by;
      this.links[by * LINKS + PARENT] = NONE;
    } else {
      this.adopt(this.link(node, PARENT), this.sideOf(node), by);
    }
  }

  /** The sides of the box around two nodes, added up. */
  private girth(a: number, b: number): number {
    const { boxes } = this;
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      sum +=
        Math.max(boxes[a * CORNERS + axis + 3], boxes[b * CORNERS + axis + 3]) -
        Math.min(boxes[a * CORNERS + axis], boxes[b * CORNERS + axis]);
    }
    return sum;
  }

  /** Goes down by the child that would grow least, for as long as that is cheaper than stopping. */
  private findSibling(leaf: number): number {
    const costBelow = (child: number): number =>
      this.girth(child, leaf) - (this.link(child, RIGHT) === NONE ? 0 : this.girth(child, child));
    let node = this.root;
    while (this.link(node, RIGHT) !== NONE) {
      const toLeft = costBelow(this.link(node, LEFT));
      const toRight = costBelow(this.link(node, RIGHT));
      if (this.girth(node, node) < Math.min(toLeft, toRight)) {
        break;
      }
      node = this.link(node, toLeft <= toRight ? LEFT : RIGHT);
    }
    return node;
  }

  private refit(node: number): void {
    const { boxes } = this;
    const left = this.link(node, LEFT);
    const right = this.link(node, RIGHT);
    for (let corner = 0; corner < CORNERS; corner++) {
      const a = boxes[left * CORNERS + corner];
      const b = boxes[right * CORNERS + corner];
      boxes[node * CORNERS + corner] = corner < 3 ? Math.min(a, b) : Math.max(a, b);
    }
    this.links[node * LINKS + HEIGHT] =
      1 + Math.max(this.link(left, HEIGHT), this.link(right, HEIGHT));
  }

  private tallerSideOf(node: number): number {
    const heightOf = (side: number): number => this.link(this.link(node, side), HEIGHT);
    return heightOf(LEFT) > heightOf(RIGHT) ? LEFT : RIGHT;
  }

  /** A much lower child changes places with its sibling's taller one, which keeps the tree low. */
  private balance(node: number): void {
    const side = this.tallerSideOf(node);
    const tall = this.link(node, side);
    const low = this.link(node, 1 - side);
    if (this.link(tall, HEIGHT) > this.link(low, HEIGHT) + 1) {
      const inner = this.tallerSideOf(tall);
      this.adopt(node, 1 - side, this.link(tall, inner));
      this.adopt(tall, inner, low);
      this.refit(tall);
    }
  }

  private refitFrom(first: number): void {
    for (let node = first; node !== NONE; node = this.link(node, PARENT)) {
      this.balance(node);
      this.refit(node);
    }
  }
}

const part = (a: Vector, axis: number): number => (axis === 0 ? a.x : axis === 1 ? a.y : a.z);
