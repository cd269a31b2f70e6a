// The imports of adapters/web/physics.c.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import * as structs from '../generated/structs.js';
import { Blocks, type Heap } from '../heap.js';
import type { EngineCache } from '../engine-cache.js';
import { Table } from '../table.js';
import type { Collider, ShapeDescription, Simulation, Step, Touch } from './engine.js';

/** SEAM_NO_BODY, as WebAssembly passes it. */
const NO_BODY = -1;

function readShape(heap: Heap, at: Pointer): ShapeDescription {
  const shape = structs.readCollider(heap, at);
  return {
    ...shape,
    positions: heap.floats(shape.positions, 3 * shape.vertexCount).slice(),
    indices: heap.words(shape.indices, shape.indexCount).slice(),
  };
}

function readCollider(heap: Heap, at: Pointer): Collider {
  const collider = structs.readEngineCollider(heap, at);
  const readPart = (part: Pointer) => structs.readEnginePart(heap, part);
  const parts = heap.list(collider.parts, collider.partCount, abi.enginePart.SIZE, readPart);
  return { ...collider, parts };
}

/** An array in C's memory that is written again and again. */
class List<Item> {
  private readonly blocks: Blocks;
  private at: Pointer = 0;
  private room = 0;

  constructor(
    private readonly heap: Heap,
    private readonly size: number,
    private readonly write: (heap: Heap, at: Pointer, item: Item) => void,
  ) {
    this.blocks = new Blocks(heap);
  }

  fill(items: Item[]): Pointer {
    if (items.length > this.room) {
      this.free();
      this.at = this.blocks.take(2 * items.length * this.size);
      this.room = 2 * items.length;
    }
    items.forEach((item, index) => {
      this.write(this.heap, this.at + index * this.size, item);
    });
    return this.at;
  }

  free(): void {
    this.blocks.free();
    this.room = 0;
  }
}

/** A simulation, and the memory in which C reads its results. */
class Session {
  private readonly lists;

  constructor(
    private readonly heap: Heap,
    readonly simulation: Simulation,
  ) {
    this.lists = {
      moved: new List(heap, abi.movedBody.SIZE, structs.writeMovedBody),
      touches: new List(heap, abi.touch.SIZE, structs.writeTouch),
      found: new List(heap, abi.touch.SIZE, structs.writeTouch),
      broken: new List<number>(heap, Uint32Array.BYTES_PER_ELEMENT, (_, at, id) => {
        heap.setU32(at, id);
      }),
    };
  }

  writeStep(at: Pointer, { moved, touches, broken }: Step): void {
    structs.writeEngineStep(this.heap, at, {
      moved: this.lists.moved.fill(moved),
      movedCount: moved.length,
      touches: this.lists.touches.fill(touches),
      touchCount: touches.length,
      broken: this.lists.broken.fill(broken),
      brokenCount: broken.length,
    });
  }

  writeFound(at: Pointer, count: Pointer, found: Touch[]): void {
    this.heap.setU32(at, this.lists.found.fill(found));
    this.heap.setU32(count, found.length);
  }

  dispose(): void {
    for (const list of Object.values(this.lists)) {
      list.free();
    }
    this.simulation.dispose();
  }
}

export function physicsImports(heap: Heap, engineCache: EngineCache): WebAssembly.ModuleImports {
  const sessions = new Table<Session>();
  const of = (self: number): Simulation => sessions.get(self).simulation;
  const cast = (kind: 'castRay' | 'castShape') => (self: number, query: Pointer, hit: Pointer) => {
    const touch = of(self)[kind](structs.readEngineQuery(heap, query));
    if (touch) {
      structs.writeTouch(heap, hit, touch);
    }
    return touch !== undefined;
  };
  return {
    isLoaded: () => engineCache.has('rapier'),
    create: (_context: Pointer, error: Pointer) =>
      heap.attempt(error, () =>
        sessions.add(new Session(heap, engineCache.get('rapier').createSimulation())),
      ),
    destroy: (self: number) => sessions.take(self)?.dispose(),
    addShape: (self: number, id: number, shape: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        of(self).addShape(id, readShape(heap, shape));
      }),
    removeShape(self: number, id: number) {
      of(self).removeShape(id);
    },
    addBody: (self: number, id: number, body: Pointer, collider: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        of(self).addBody(id, structs.readBodyDesc(heap, body), readCollider(heap, collider));
      }),
    removeBody(self: number, id: number) {
      of(self).removeBody(id);
    },
    setState(self: number, id: number, state: Pointer) {
      of(self).setState(id, structs.readBodyState(heap, state));
    },
    setVelocity(self: number, id: number, linear: Pointer, angular: Pointer) {
      of(self).setVelocity(id, structs.readVec3(heap, linear), structs.readVec3(heap, angular));
    },
    setSurface(self: number, id: number, friction: number, restitution: number) {
      of(self).setSurface(id, friction, restitution);
    },
    addJoint: (
      self: number,
      id: number,
      first: number,
      second: number,
      joint: Pointer,
      error: Pointer,
    ) =>
      heap.attempt(error, () => {
        const other = second === NO_BODY ? undefined : second;
        of(self).addJoint(id, first, other, structs.readJointDesc(heap, joint));
      }),
    removeJoint(self: number, id: number) {
      of(self).removeJoint(id);
    },
    step: (self: number, seconds: number, gravity: Pointer, result: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        const step = of(self).step(seconds, structs.readVec3(heap, gravity));
        sessions.get(self).writeStep(result, step);
      }),
    castRay: cast('castRay'),
    castShape: cast('castShape'),
    overlap: (self: number, query: Pointer, touches: Pointer, count: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        const found = of(self).overlap(structs.readEngineQuery(heap, query));
        sessions.get(self).writeFound(touches, count, found);
      }),
  };
}
