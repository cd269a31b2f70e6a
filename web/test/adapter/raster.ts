// The plainest render adapter that makes pixels, written against the package's public types alone.
import type {
  Batch,
  Frame,
  GeometryData,
  MaterialData,
  RenderAdapter,
  ShownLayer,
  VertexData,
} from 'seam-web';
import { Matrix3, Matrix4, Vector3, Vector4 } from 'three';
import { shade } from './shading.js';

interface Target {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
  depths: Float64Array;
}

interface Corner {
  clip: Vector4;
  position: Vector3;
  normal: Vector3;
}

/** Twice the signed volume between the eye, an edge and the ray through (x, y). */
const weigh = ({ clip: a }: Corner, { clip: b }: Corner, x: number, y: number): number =>
  x * (a.y * b.w - a.w * b.y) + y * (a.w * b.x - a.x * b.w) + (a.x * b.y - a.y * b.x);

/** The pixels that a triangle may cover along one side. One behind the eye may cover them all. */
function spanOf(corners: Corner[], along: (clip: Vector4) => number, side: number): number[] {
  const places = corners.flatMap(({ clip }) => (clip.w > 0 ? [along(clip) / clip.w] : [-1, 1]));
  const pixels = places.map((place) => Math.floor(((place + 1) / 2) * side));
  return [Math.max(Math.min(...pixels), 0), Math.min(Math.max(...pixels), side - 1)];
}

/** Tests pixels against the triangle in clip space, which spares it any clipping. */
function* cover(corners: Corner[], { width, height }: Target) {
  const [a, b, c] = corners;
  const [left, right] = spanOf(corners, ({ x }) => x, width);
  const [top, bottom] = spanOf(corners, ({ y }) => -y, height);
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const [x, y] = [(2 * column + 1) / width - 1, 1 - (2 * row + 1) / height];
      const [u, v, t] = [weigh(b, c, x, y), weigh(c, a, x, y), weigh(a, b, x, y)];
      const total = u + v + t;
      const z = (u * a.clip.z + v * b.clip.z + t * c.clip.z) / total;
      const w = (u * a.clip.w + v * b.clip.w + t * c.clip.w) / total;
      if (u / total >= 0 && v / total >= 0 && t / total >= 0 && w > 0 && z >= -w) {
        const mix = (part: 'position' | 'normal'): Vector3 =>
          new Vector3()
            .addScaledVector(a[part], u / total)
            .addScaledVector(b[part], v / total)
            .addScaledVector(c[part], t / total);
        yield { pixel: row * width + column, depth: z / w, isClockwise: total < 0, mix };
      }
    }
  }
}

function placeCorners(
  { camera, instances }: Frame,
  geometry: GeometryData,
  instance: number,
): Corner[] {
  const matrix = new Matrix4().fromArray(instances.matrices, 16 * instance);
  const turn = new Matrix3().getNormalMatrix(matrix);
  const toClip = new Matrix4()
    .fromArray(camera.projection)
    .multiply(new Matrix4().fromArray(camera.view));
  return Array.from(geometry.indices, (vertex) => {
    const position = new Vector3().fromArray(geometry.positions, 3 * vertex).applyMatrix4(matrix);
    const normal = new Vector3().fromArray(geometry.normals, 3 * vertex).applyNormalMatrix(turn);
    return { position, normal, clip: new Vector4(...position).applyMatrix4(toClip) };
  });
}

export class Raster implements RenderAdapter {
  readonly capabilities: RenderAdapter['capabilities'] = { pixels: true, device: 'a script' };
  private readonly geometries: Record<number, GeometryData> = {};
  private readonly materials: Record<number, MaterialData> = {};
  private readonly targets: Record<number, Target> = {};

  setGeometry(id: number, data: GeometryData): void {
    this.geometries[id] = data;
  }

  moveVertices(id: number, { positions, normals }: VertexData): void {
    this.geometries[id].positions.set(positions);
    this.geometries[id].normals.set(normals);
  }

  freeGeometry(id: number): void {
    Reflect.deleteProperty(this.geometries, id);
  }

  setMaterial(id: number, data: MaterialData): void {
    this.materials[id] = data;
  }

  freeMaterial(id: number): void {
    Reflect.deleteProperty(this.materials, id);
  }

  setTarget(id: number, width: number, height: number): void {
    const count = width * height;
    this.targets[id] = {
      width,
      height,
      pixels: new Uint8ClampedArray(4 * count),
      depths: new Float64Array(count),
    };
  }

  freeTarget(id: number): void {
    Reflect.deleteProperty(this.targets, id);
  }

  private drawInstance(frame: Frame, batch: Batch, instance: number): void {
    const target = this.targets[frame.target];
    const material = this.materials[batch.material];
    const base = new Vector3().fromArray(frame.instances.colors, 4 * instance);
    const corners = placeCorners(frame, this.geometries[batch.geometry], instance);
    for (let first = 0; first < corners.length; first += 3) {
      for (const { pixel, depth, isClockwise, mix } of cover(
        corners.slice(first, first + 3),
        target,
      )) {
        const isFront = isClockwise === batch.isMirrored;
        if (depth < target.depths[pixel] && (isFront || material.twoSided)) {
          const normal = mix('normal').setLength(isFront ? 1 : -1);
          const color = shade(frame, material, { base, position: mix('position'), normal });
          target.depths[pixel] = depth;
          target.pixels.set([...color.multiplyScalar(255), 255], 4 * pixel);
        }
      }
    }
  }

  draw(frame: Frame): void {
    const { pixels, depths } = this.targets[frame.target];
    pixels.forEach((_, index) => (pixels[index] = 255 * frame.clearColor[index % 4]));
    depths.fill(1);
    for (const batch of frame.opaque) {
      for (let index = 0; index < batch.instanceCount; index++) {
        this.drawInstance(frame, batch, batch.firstInstance + index);
      }
    }
  }

  readPixels(target: number, pixels: Uint8Array): void {
    pixels.set(this.targets[target].pixels);
  }

  present(layers: readonly ShownLayer[]): void {
    for (const { target, element } of layers) {
      const { width, height, pixels } = this.targets[target];
      const canvas =
        element.querySelector('canvas') ?? element.appendChild(document.createElement('canvas'));
      Object.assign(canvas, { width, height })
        .getContext('2d')
        ?.putImageData(new ImageData(pixels, width), 0, 0);
    }
  }
}
