// The imports of adapters/web/physics.c.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { Blocks, type Heap } from '../heap.js';
import type { Shelf } from '../shelf.js';
import { Table } from '../table.js';
import type {
  BodyDescription,
  BodyState,
  Collider,
  Ray,
  Simulation,
  Touch,
  Vector,
} from './engine.js';

function readVector(heap: Heap, at: Pointer): Vector {
  const [x, y, z] = heap.triple(at);
  return { x, y, z };
}

function writeVector(heap: Heap, at: Pointer, { x, y, z }: Vector): void {
  heap.setFloats(at, [x, y, z]);
}

function readState(heap: Heap, at: Pointer): BodyState {
  const layout = abi.bodyState;
  return {
    position: readVector(heap, at + layout.position),
    rotation: {
      ...readVector(heap, at + layout.rotation),
      w: heap.f32(at + layout.rotation + abi.quat.w),
    },
    velocity: readVector(heap, at + layout.velocity),
    angularVelocity: readVector(heap, at + layout.angularVelocity),
    isAsleep: heap.bool(at + layout.isAsleep),
  };
}

function writeState(heap: Heap, at: Pointer, state: BodyState): void {
  const layout = abi.bodyState;
  const { x, y, z, w } = state.rotation;
  writeVector(heap, at + layout.position, state.position);
  heap.setFloats(at + layout.rotation, [x, y, z, w]);
  writeVector(heap, at + layout.velocity, state.velocity);
  writeVector(heap, at + layout.angularVelocity, state.angularVelocity);
  heap.setBool(at + layout.isAsleep, state.isAsleep);
}

function readCollider(heap: Heap, at: Pointer): Collider {
  const layout = abi.collider;
  const kind = heap.u32(at + layout.kind);
  const isMesh = kind === abi.COLLIDER_MESH;
  return {
    kind,
    size: readVector(heap, at + layout.size),
    radius: heap.f32(at + layout.radius),
    height: heap.f32(at + layout.height),
    positions: isMesh
      ? heap.floats(heap.u32(at + layout.positions), 3 * heap.u32(at + layout.vertexCount)).slice()
      : new Float32Array(),
    indices: isMesh
      ? heap.words(heap.u32(at + layout.indices), heap.u32(at + layout.indexCount)).slice()
      : new Uint32Array(),
  };
}

function readBody(heap: Heap, at: Pointer): BodyDescription {
  const layout = abi.bodyDesc;
  return {
    collider: readCollider(heap, at + layout.collider),
    motion: heap.u32(at + layout.motion),
    state: readState(heap, at + layout.state),
    mass: heap.f32(at + layout.mass),
    friction: heap.f32(at + layout.friction),
    restitution: heap.f32(at + layout.restitution),
    linearDamping: heap.f32(at + layout.linearDamping),
    angularDamping: heap.f32(at + layout.angularDamping),
    locksRotation: heap.bool(at + layout.locksRotation),
    canSleep: heap.bool(at + layout.canSleep),
    isTrigger: heap.bool(at + layout.isTrigger),
    group: heap.u32(at + layout.group),
    mask: heap.u32(at + layout.mask),
  };
}

function readRay(heap: Heap, at: Pointer): Ray {
  const { origin, direction, length, mask } = abi.physicsRay;
  return {
    origin: readVector(heap, at + origin),
    direction: readVector(heap, at + direction),
    length: heap.f32(at + length),
    mask: heap.u32(at + mask),
  };
}

function writeTouch(heap: Heap, at: Pointer, touch: Touch): void {
  heap.setU32(at + abi.touch.first, touch.first);
  heap.setU32(at + abi.touch.second, touch.second);
  writeVector(heap, at + abi.touch.point, touch.point);
  writeVector(heap, at + abi.touch.normal, touch.normal);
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
      writeTouch(this.heap, this.touches + index * abi.touch.SIZE, touch);
    });
    this.heap.setU32(pointer, this.touches);
    this.heap.setU32(count, touches.length);
  }

  dispose(): void {
    this.blocks.free();
    this.simulation.dispose();
  }
}

export function physicsImports(heap: Heap, shelf: Shelf): WebAssembly.ModuleImports {
  const sessions = new Table<Session>();
  const of = (self: number): Simulation => sessions.get(self).simulation;
  return {
    isLoaded: () => shelf.has('rapier'),
    create: (_context: Pointer, error: Pointer) =>
      heap.attempt(error, () =>
        sessions.add(new Session(heap, shelf.get('rapier').createSimulation())),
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
      of(self).setState(id, readState(heap, state));
    },
    getState(self: number, id: number, state: Pointer) {
      writeState(heap, state, of(self).getState(id));
    },
    setSurface(self: number, id: number, friction: number, restitution: number) {
      of(self).setSurface(id, friction, restitution);
    },
    applyImpulse(self: number, id: number, linear: Pointer, angular: Pointer) {
      of(self).applyImpulse(id, readVector(heap, linear), readVector(heap, angular));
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
        sessions.get(self).step(seconds, readVector(heap, gravity), touches, count);
      }),
    castRay(self: number, ray: Pointer, ignored: number, hit: Pointer) {
      const touch = of(self).castRay(readRay(heap, ray), ignored);
      if (touch) {
        writeTouch(heap, hit, touch);
      }
      return touch !== undefined;
    },
  };
}
