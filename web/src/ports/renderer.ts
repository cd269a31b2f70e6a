import type {
  GeometryDataDesc,
  GeometryHandle,
  PixelRectDesc,
  TextureDesc,
  TextureHandle,
  VertexDataDesc,
} from '../generated/port-types.js';
import { pixelRectElement, RendererMethods, byteElement, vec3Element } from '../generated/ports.js';
import * as check from './checks.js';
import { useFile, useImage } from './files.js';
import { ModelFile } from './model-file.js';

/** Meshes, lights and cameras, the same on every engine. */
export class GameRenderer extends RendererMethods {
  /** C takes the length of new vertices from the geometry, so the script must know it too. */
  readonly #vertexCounts = new WeakMap<GeometryHandle, number>();
  readonly #modelFiles = new Map<string, ModelFile>();
  readonly #size = { width: 0, height: 0 };

  #countVertices({ positions }: VertexDataDesc): number {
    return this.marshal.count(vec3Element, positions, 'positions');
  }

  override createGeometry(data: GeometryDataDesc): GeometryHandle {
    const geometry = super.createGeometry(data);
    this.#vertexCounts.set(geometry, this.#countVertices(data));
    return geometry;
  }

  override setGeometry(geometry: GeometryHandle, data: GeometryDataDesc): void {
    super.setGeometry(geometry, data);
    this.#vertexCounts.set(geometry, this.#countVertices(data));
  }

  override moveGeometryVertices(geometry: GeometryHandle, data: VertexDataDesc): void {
    this.marshal.handles.own('geometry', geometry, 'moveGeometryVertices: geometry');
    const given = this.#countVertices(check.object(data, 'moveGeometryVertices: data'));
    const count = this.#vertexCounts.get(geometry);
    if (given !== count) {
      throw new TypeError(`the geometry has ${count ?? 0} vertices, and ${given} were given`);
    }
    super.moveGeometryVertices(geometry, data);
  }

  /** Replaces an area, or else all of it, with tightly packed rows of R, G, B, A bytes. */
  updateTexture(
    texture: TextureHandle,
    pixels: Uint8Array | Uint8ClampedArray,
    area: PixelRectDesc = this.getTextureSize(texture, this.#size),
  ): void {
    const m = this.marshal;
    const { low, high } = m.handles.own('texture', texture, 'updateTexture: texture');
    const areaAt = m.make(pixelRectElement, area, 'updateTexture: area');
    const { width = 0, height = 0 } = area;
    if (width === 0) {
      check.refuse('updateTexture: area.width', 'above 0', area.width);
    }
    const pixelsAt = m.makeMany(byteElement, pixels, 4 * width * height, 'updateTexture: pixels');
    m.core.c.textureUpdate(this.at, low, high, areaAt, pixelsAt, 0);
    m.core.finish();
  }

  /** The last frame of the 3D scene, as rows of R, G, B, A bytes, top row first. */
  readPixels(): Uint8Array {
    const { core, heap } = this.marshal;
    const { width, height } = this.getSize();
    const size = 4 * width * height;
    const at = core.scratch.take(size);
    core.c.rendererReadPixels(this.at, at, size);
    return core.finish(heap.bytes(at, size).slice());
  }

  /** Makes a texture of a PNG or a JPEG file, or in a page a WebP one. */
  loadTexture(
    source: string | URL,
    options?: Pick<TextureDesc, 'key' | 'changesOften'>,
  ): Promise<TextureHandle> {
    return useImage(this.marshal, source, (image) => this.createTexture({ ...options, ...image }));
  }

  /** Reads a glTF or GLB file with all that it names, for `createModel({ file })`. */
  loadModel(source: string | URL): Promise<ModelFile> {
    return useFile(this.marshal, source, true, (_, location) => {
      const file = this.#modelFiles.get(location) ?? ModelFile.open(this.marshal, location);
      this.#modelFiles.set(location, file);
      return file;
    });
  }
}
