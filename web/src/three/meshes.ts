// A geometry, and an InstancedMesh for each batch that draws it.
import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
} from 'three';
import * as abi from '../generated/abi.js';
import type { Instances } from '../render/frame.js';
import { Pool, roomFor } from '../render/painter.js';
import { ATTRIBUTE_SIZES, type AttributeName, type GeometryData } from '../render/resources.js';

const instanceAttribute = (count: number, size: number): InstancedBufferAttribute =>
  new InstancedBufferAttribute(new Float32Array(count * size), size).setUsage(DynamicDrawUsage);

function upload(attribute: BufferAttribute, all: Float32Array, first: number, count: number): void {
  const size = attribute.itemSize;
  attribute.array.set(all.subarray(first * size, (first + count) * size));
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, count * size);
  attribute.needsUpdate = true;
}

/** One batch. Its geometry is its own, since that is where attributes of instances go. */
export class BatchMesh {
  private made?: InstancedMesh;

  constructor(private readonly data: GeometryData) {}

  private make(room: number): InstancedMesh {
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(this.data.indices, 1));
    for (const [name, values] of this.data.attributes) {
      geometry.setAttribute(name, new BufferAttribute(values, ATTRIBUTE_SIZES[name]));
    }
    if (geometry.hasAttribute('seamUv0')) {
      geometry.setAttribute('uv', geometry.getAttribute('seamUv0'));
    }
    geometry.setAttribute('seamTint', instanceAttribute(room, 4));
    const mesh = new InstancedMesh(geometry, undefined, 0);
    mesh.instanceMatrix = instanceAttribute(room, 16);
    mesh.frustumCulled = mesh.matrixAutoUpdate = false;
    // Three has no instanced lines or points, but picks what to draw by these flags alone.
    const isLine = this.data.topology === abi.TOPOLOGY_LINES;
    const isPoints = this.data.topology === abi.TOPOLOGY_POINTS;
    return Object.assign(mesh, {
      isMesh: !isLine && !isPoints,
      isLine,
      isLineSegments: isLine,
      isPoints,
    });
  }

  /** A caster needs only its matrices. */
  fill(
    material: Material,
    instances: Partial<Instances>,
    first: number,
    count: number,
  ): InstancedMesh {
    if (!this.made || this.made.instanceMatrix.count < count) {
      this.dispose();
      this.made = this.make(roomFor(count));
    }
    const { geometry, instanceMatrix } = this.made;
    if (instances.windows && !geometry.hasAttribute('seamWindow')) {
      geometry.setAttribute('seamWindow', instanceAttribute(instanceMatrix.count, 4));
    }
    const columns = [
      [instanceMatrix, instances.matrices],
      [geometry.getAttribute('seamTint'), instances.colors],
      [geometry.getAttribute('seamWindow'), instances.windows],
    ] as const;
    for (const [attribute, values] of columns) {
      if (values) {
        upload(attribute as BufferAttribute, values, first, count);
      }
    }
    return Object.assign(this.made, { material, count });
  }

  moved(names: AttributeName[]): void {
    for (const attribute of names.flatMap((name) => this.made?.geometry.getAttribute(name) ?? [])) {
      attribute.needsUpdate = true;
    }
  }

  dispose(): void {
    this.made?.removeFromParent();
    this.made?.geometry.dispose();
    this.made?.dispose();
  }
}

export class Geometry {
  readonly meshes: Pool<BatchMesh>;

  constructor(data: GeometryData) {
    this.meshes = new Pool(() => new BatchMesh(data));
  }

  moved(names: AttributeName[]): void {
    this.meshes.items.forEach((mesh) => {
      mesh.moved(names);
    });
  }
  dispose(): void {
    this.meshes.items.forEach((mesh) => {
      mesh.dispose();
    });
  }
}
