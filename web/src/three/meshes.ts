// A geometry, and an InstancedMesh for each batch that draws it.
import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
} from 'three';
import type { FrameInstances, PixelArea } from '../render/adapter.js';
import { isStockCaster } from '../render/look.js';
import { roomFor, type Draw, type Kinds } from '../render/painter.js';
import { FloatView, Pool } from '../render/reuse.js';
import { ATTRIBUTE_SIZES, type AttributeName, type Vertices } from '../render/vertices.js';

type BeforeDraw = (clip?: PixelArea) => void;

/** A value for each instance, of which those in use are uploaded in each frame. */
class Column extends InstancedBufferAttribute {
  private readonly source = new FloatView();

  constructor(room: number, size: number) {
    super(new Float32Array(room * size), size);
    this.setUsage(DynamicDrawUsage);
    this.addUpdateRange(0, 0);
  }

  override clearUpdateRanges(): void {
    // Three calls this after each upload. The one range is kept, so that no frame makes another.
  }

  fill(all: Float32Array, first: number, count: number): void {
    this.array.set(this.source.of(all, first, count, this.itemSize));
    this.updateRanges[0].count = count * this.itemSize;
    this.needsUpdate = true;
  }
}

/** One batch. Its geometry is its own, since that is where attributes of instances go. */
export class BatchMesh {
  private made?: InstancedMesh;
  private matrices = new Column(0, 16);
  private tints = new Column(0, 4);
  private windows?: Column;
  private shaderInstances?: Column;
  private clip?: PixelArea;

  constructor(
    private readonly data: Vertices,
    private readonly beforeDraw: BeforeDraw,
  ) {}

  private make(room: number): InstancedMesh {
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(this.data.indices, 1));
    for (const [name, values] of this.data.attributes) {
      geometry.setAttribute(name, new BufferAttribute(values, ATTRIBUTE_SIZES[name]));
    }
    if (geometry.hasAttribute('seamUv0')) {
      geometry.setAttribute('uv', geometry.getAttribute('seamUv0'));
    }
    this.matrices = new Column(room, 16);
    this.tints = new Column(room, 4);
    this.windows = this.shaderInstances = undefined;
    geometry.setAttribute('seamTint', this.tints);
    const mesh = new InstancedMesh(geometry, undefined, 0);
    mesh.instanceMatrix = this.matrices;
    mesh.frustumCulled = mesh.matrixAutoUpdate = false;
    mesh.onBeforeRender = () => {
      this.beforeDraw(this.clip);
    };
    // Three has no instanced lines or points, but picks what to draw by these flags alone.
    const isLine = this.data.topology === 'lines';
    const isPoints = this.data.topology === 'points';
    return Object.assign(mesh, {
      isMesh: !isLine && !isPoints,
      isLine,
      isLineSegments: isLine,
      isPoints,
    });
  }

  fill(draw: Draw<Kinds & { material: Material }>, instances: FrameInstances): InstancedMesh {
    const { first, count, look } = draw;
    if (!this.made || this.matrices.count < count) {
      this.dispose();
      this.made = this.make(roomFor(count));
    }
    const mesh = this.made;
    this.matrices.fill(instances.matrices, first, count);
    const isBare = isStockCaster(look);
    if (!isBare) {
      this.tints.fill(instances.colors, first, count);
    }
    if (!isBare && look.features.hasWindows && instances.uvWindows) {
      this.windows ??= new Column(this.matrices.count, 4);
      mesh.geometry.setAttribute('seamWindow', this.windows);
      this.windows.fill(instances.uvWindows, first, count);
    }
    if (look.features.shader && instances.shaderInstances) {
      this.shaderInstances ??= new Column(this.matrices.count, 4);
      mesh.geometry.setAttribute('seamInstance', this.shaderInstances);
      this.shaderInstances.fill(instances.shaderInstances, first, count);
    }
    mesh.customDepthMaterial = look.pass === 'shadow' && !isBare ? draw.material : undefined;
    this.clip = draw.clip;
    mesh.material = draw.material;
    mesh.count = count;
    return mesh;
  }

  moved(names: readonly AttributeName[]): void {
    for (let index = 0; this.made && index < names.length; index++) {
      this.made.geometry.getAttribute(names[index]).needsUpdate = true;
    }
  }

  dispose(): void {
    this.made?.geometry.dispose();
    this.made?.dispose();
  }
}

export class Geometry {
  readonly meshes: Pool<BatchMesh>;

  constructor(data: Vertices, beforeDraw: BeforeDraw) {
    this.meshes = new Pool(() => new BatchMesh(data, beforeDraw));
  }

  moved(names: readonly AttributeName[]): void {
    const { items } = this.meshes;
    for (let index = 0; index < items.length; index++) {
      items[index].moved(names);
    }
  }

  dispose(): void {
    this.meshes.items.forEach((mesh) => {
      mesh.dispose();
    });
  }
}
