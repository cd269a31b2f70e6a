// The imports of adapters/web/physics.c.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import * as structs from '../generated/structs.js';
import { Blocks, type Heap } from '../heap.js';
import type { EngineCache } from '../engine-cache.js';
import { Table } from '../table.js';
import type { BodyDescription, Simulation, Vector } from './engine.js';

function readBody(heap: Heap, at: Pointer): BodyDescription {
  const body = structs.readBodyDesc(heap, at);
  const { kind, positions, vertexCount, indices, indexCount } = body.collider;
  const isMesh = kind === abi.COLLIDER_MESH;
  const triangles = {
    positions: isMesh ? heap.floats(positions, 3 * vertexCount).slice() : new Float32Array(),
    indices: isMesh ? heap.words(indices, indexCount).slice() : new Uint32Array(),
  };
  return { ...body, collider: { ...body.collider, ...triangles } };
}

/** A simulation, and the memory in which C reads its touches. */
class Session {
  private readonly blocks: Blocks;
  private touches: Pointer = 0;
  private room = 0;

  constructor(
    private readonly heap: Heap,
    readonly simulation: Simulation,
  ) {
    this.blocks = new Blocks(heap);
  }

  step(seconds: number, gravity: Vector, pointer: Pointer, count: Pointer): void {
    const touches = this.simulation.step(seconds, gravity);
    if (touches.length > this.room) {
      this.blocks.free();
      this.room = 2 * touches.length;
      this.touches = this.blocks.take(this.room * abi.touch.SIZE);
    }
    touches.forEach((touch, index) => {
      structs.writeTouch(this.heap, this.touches + index * abi.touch.SIZE, touch);
    });
    this.heap.setU32(pointer, this.touches);
    this.heap.setU32(count, touches.length);
  }

  dispose(): void {
    this.blocks.free();
    this.simulation.dispose();
  }
}

export function physicsImports(heap: Heap, engineCache: EngineCache): WebAssembly.ModuleImports {
  const sessions = new Table<Session>();
  const of = (self: number): Simulation => sessions.get(self).simulation;
  return {
    isLoaded: () => engineCache.has('rapier'),
    create: (_context: Pointer, error: Pointer) =>
      heap.attempt(error, () =>
        sessions.add(new Session(heap, engineCache.get('rapier').createSimulation())),
      ),
    destroy: (self: number) => sessions.take(self)?.dispose(),
    addBody: (self: number, id: number, body: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        of(self).addBody(id, readBody(heap, body));
      }),
    removeBody(self: number, id: number) {
      of(self).removeBody(id);
    },
    setState(self: number, id: number, state: Pointer) {
      of(self).setState(id, structs.readBodyState(heap, state));
    },
    getState(self: number, id: number, state: Pointer) {
      structs.writeBodyState(heap, state, of(self).getState(id));
    },
    setSurface(self: number, id: number, friction: number, restitution: number) {
      of(self).setSurface(id, friction, restitution);
    },
    applyImpulse(self: number, id: number, linear: Pointer, angular: Pointer) {
      of(self).applyImpulse(id, structs.readVec3(heap, linear), structs.readVec3(heap, angular));
    },
    step: (
      self: number,
      seconds: number,
      gravity: Pointer,
      touches: Pointer,
      count: Pointer,
      error: Pointer,
    ) =>
      heap.attempt(error, () => {
        sessions.get(self).step(seconds, structs.readVec3(heap, gravity), touches, count);
      }),
    castRay(self: number, ray: Pointer, ignored: number, hit: Pointer) {
      const touch = of(self).castRay(structs.readPhysicsRay(heap, ray), ignored);
      if (touch) {
        structs.writeTouch(heap, hit, touch);
      }
      return touch !== undefined;
    },
  };
}
