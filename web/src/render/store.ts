// A device's geometries, textures and materials. The engine's side of each is made when first drawn.
import * as abi from '../generated/abi.js';
import { Table } from '../table.js';
import type { Batch } from './frame.js';
import { chooseLook, lookKey, type Pass } from './look.js';
import type { Disposable, Draw, Kinds, Painter } from './painter.js';
import type { GeometryData, MapData, MaterialData, TextureData } from './resources.js';

/** A resource, and each variant of it that the engine has. */
class Stored<Data, Variant extends Disposable> {
  readonly variants = new Map<string, Variant>();

  constructor(readonly data: Data) {}

  variant(key: string, make: () => Variant): Variant {
    const variant = this.variants.get(key) ?? make();
    this.variants.set(key, variant);
    return variant;
  }

  disposeVariants(): void {
    this.variants.forEach((variant) => {
      variant.dispose();
    });
    this.variants.clear();
  }
}

export class Rack<Data, Variant extends Disposable> extends Table<Stored<Data, Variant>> {
  /** With no data, it frees the resource. */
  replace(id: number, data?: Data): void {
    this.take(id)?.disposeVariants();
    if (data) {
      this.set(id, new Stored(data));
    }
  }

  dispose(): void {
    this.entries().forEach(([id]) => {
      this.replace(id);
    });
  }
}

export class Store<Own extends Kinds> {
  readonly geometries = new Rack<GeometryData, Own['geometry']>();
  readonly textures = new Rack<TextureData, Own['texture']>();
  readonly materials = new Rack<MaterialData, Own['material']>();

  constructor(private readonly painter: Painter<Own>) {}

  /** Drops all that the engine made of a texture, so that it is made anew from its data. */
  textureChanged(id: number): void {
    for (const [, material] of this.materials.entries()) {
      if (material.data.maps.some((map) => map.texture === id)) {
        material.disposeVariants();
      }
    }
    this.textures.find(id)?.disposeVariants();
  }

  /** The shadow map is the engine's own, which takes a placement from the texture. */
  private textureOf(map: MapData, pass: Pass): Own['texture'] {
    const texture = this.textures.get(map.texture);
    const key = [
      map.wrapU,
      map.wrapV,
      map.filter,
      ...(pass === 'shadow' ? map.placement : []),
    ].join();
    return texture.variant(key, () => this.painter.createTexture(texture.data, map));
  }

  drawsOf(batches: Batch[], pass: Pass): Draw<Own>[] {
    return batches.flatMap(({ geometry: geometryId, material: materialId, flags, ...range }) => {
      const geometry = this.geometries.get(geometryId);
      const material = this.materials.get(materialId);
      const { indices, topology } = geometry.data;
      if (indices.length === 0 || (pass === 'shadow' && topology !== abi.TOPOLOGY_TRIANGLES)) {
        return [];
      }
      return {
        ...range,
        geometry: geometry.variant('', () => this.painter.createGeometry(geometry.data)),
        material: material.variant(lookKey(geometry.data, pass, flags), () => {
          const look = chooseLook(material.data, geometry.data, pass, flags);
          return this.painter.createMaterial(
            look,
            look.maps.map((map) => this.textureOf(map, pass)),
          );
        }),
      };
    });
  }

  dispose(): void {
    this.geometries.dispose();
    this.materials.dispose();
    this.textures.dispose();
  }
}
