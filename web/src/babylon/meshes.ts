// A geometry, and a mesh with thin instances for each batch that draws it.
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { type Scene } from '@babylonjs/core/scene.js';
import type { FrameInstances, PixelArea as Area } from '../render/adapter.js';
import { isStockCaster } from '../render/look.js';
import { roomFor, type Draw, type Kinds } from '../render/painter.js';
import { FloatView, Pool } from '../render/reuse.js';
import { ATTRIBUTE_SIZES, type AttributeName, type Vertices } from '../render/vertices.js';

/** A value for each instance of a mesh. */
class Column {
  private readonly source = new FloatView();
  private room = 0;

  constructor(
    private readonly kind: string,
    private readonly size: number,
  ) {}

  fill(mesh: Mesh, all: Float32Array, { first, count }: Draw<Kinds>): void {
    const { kind, size } = this;
    if (this.room < count) {
      this.room = roomFor(count);
      mesh.thinInstanceSetBuffer(kind, new Float32Array(this.room * size), size, false);
    }
    mesh.thinInstancePartialBufferUpdate(kind, this.source.of(all, first, count, size), 0);
  }
}

/** One batch. Its geometry is its own, since that is where thin instances go. */
export class BatchMesh {
  readonly mesh: Mesh;
  private clip?: Area;
  private readonly matrices = new Column('matrix', 16);
  private readonly colors = new Column('seamTint', 4);
  private readonly windows = new Column('seamWindow', 4);
  private readonly shaderInstances = new Column('seamInstance', 4);

  constructor(
    private readonly data: Vertices,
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

  fill(draw: Draw<Kinds>, instances: FrameInstances): Mesh {
    const { mesh } = this;
    const { features } = draw.look;
    const isBare = isStockCaster(draw.look);
    this.matrices.fill(mesh, instances.matrices, draw);
    if (!isBare) {
      this.colors.fill(mesh, instances.colors, draw);
    }
    if (!isBare && features.hasWindows && instances.uvWindows) {
      this.windows.fill(mesh, instances.uvWindows, draw);
    }
    if (features.shader && instances.shaderInstances) {
      this.shaderInstances.fill(mesh, instances.shaderInstances, draw);
    }
    mesh.thinInstanceCount = draw.count;
    this.clip = draw.clip;
    return mesh;
  }

  moved(names: readonly AttributeName[]): void {
    for (let index = 0; index < names.length; index++) {
      this.mesh.updateVerticesData(names[index], this.data.attributes.get(names[index]) ?? []);
    }
  }
}

export class Geometry {
  readonly meshes: Pool<BatchMesh>;

  constructor(data: Vertices, scene: Scene, beforeDraw: (clip?: Area) => void) {
    this.meshes = new Pool(() => new BatchMesh(data, scene, beforeDraw));
  }

  moved(names: readonly AttributeName[]): void {
    const { items } = this.meshes;
    for (let index = 0; index < items.length; index++) {
      items[index].moved(names);
    }
  }

  dispose(): void {
    this.meshes.items.forEach((batch) => {
      batch.mesh.dispose();
    });
  }
}
