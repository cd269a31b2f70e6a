// A geometry, and a mesh with thin instances for each batch that draws it.
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { type Scene } from '@babylonjs/core/scene.js';
import type { Area } from '../heap.js';
import type { Instances } from '../render/frame.js';
import { Pool, roomFor } from '../render/painter.js';
import { ATTRIBUTE_SIZES, type AttributeName, type GeometryData } from '../render/resources.js';

const COLUMNS = [
  ['matrix', 'matrices', 16],
  ['seamTint', 'colors', 4],
  ['seamWindow', 'windows', 4],
] as const;

/** One batch. Its geometry is its own, since that is where thin instances go. */
export class BatchMesh {
  readonly mesh: Mesh;
  clip?: Area;
  private readonly rooms = new Map<string, number>();

  constructor(
    private readonly data: GeometryData,
    scene: Scene,
    beforeDraw: (clip?: Area) => void,
  ) {
    const mesh = new Mesh('batch', scene);
    for (const [name, values] of data.attributes) {
      mesh.setVerticesData(name, values, true, ATTRIBUTE_SIZES[name]);
      if (name === 'seamUv0') {
        mesh.setVerticesData('uv', values, false, 2);
      }
    }
    mesh.setIndices(data.indices, data.vertexCount);
    mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
    mesh.isPickable = false;
    mesh.onBeforeDrawObservable.add(() => {
      if (mesh.layerMask !== 0) {
        beforeDraw(this.clip);
      }
    });
    this.mesh = mesh;
  }

  /** A caster needs only its matrices. */
  fill(instances: Partial<Instances>, first: number, count: number): void {
    for (const [kind, column, size] of COLUMNS) {
      const values = instances[column]?.subarray(first * size, (first + count) * size);
      if (values && (this.rooms.get(kind) ?? 0) < count) {
        this.rooms.set(kind, roomFor(count));
        this.mesh.thinInstanceSetBuffer(kind, new Float32Array(roomFor(count) * size), size, false);
      }
      if (values) {
        this.mesh.thinInstancePartialBufferUpdate(kind, values, 0);
      }
    }
    this.mesh.thinInstanceCount = count;
  }

  moved(names: AttributeName[]): void {
    for (const name of names) {
      this.mesh.updateVerticesData(name, this.data.attributes.get(name) ?? []);
    }
  }
}

export class Geometry {
  readonly meshes: Pool<BatchMesh>;

  constructor(data: GeometryData, scene: Scene, beforeDraw: (clip?: Area) => void) {
    this.meshes = new Pool(() => new BatchMesh(data, scene, beforeDraw));
  }

  moved(names: AttributeName[]): void {
    this.meshes.items.forEach((batch) => {
      batch.moved(names);
    });
  }
  dispose(): void {
    this.meshes.items.forEach((batch) => {
      batch.mesh.dispose();
    });
  }
}
