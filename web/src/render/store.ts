// A device's geometries, textures and materials. The engine's side of each is made when first drawn.
import { Table } from '../table.js';
import type { Batch, MaterialData, SamplerData, TextureData } from './adapter.js';
import { chooseLook, lookKey, type Look, type Pass, type Shader } from './look.js';
import type { Disposable, Draw, Kinds, Painter } from './painter.js';
import type { Pool } from './reuse.js';
import type { Vertices } from './vertices.js';

/** A resource, and each variant of it that the engine has. */
class Stored<Data, Variant extends Disposable> {
  readonly variants = new Map<string | number, Variant>();

  constructor(readonly data: Data) {}

  keep(key: string | number, variant: Variant): Variant {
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

/** A material, as one kind of batch uses it. */
interface Dress<Own extends Kinds> extends Disposable {
  look: Look;
  material: Own['material'];
}

/** The key of a geometry's one variant. */
export const ONLY = 0;

const TILES: SamplerData = {
  texture: 0,
  placement: Float32Array.of(1, 0, 0, 1, 0, 0),
  wrapU: 'clamp',
  wrapV: 'clamp',
  filter: 'bilinear',
};

export class Store<Own extends Kinds> {
  readonly geometries = new Rack<Vertices, Own['geometry']>();
  readonly textures = new Rack<TextureData, Own['texture']>();
  readonly materials = new Rack<MaterialData, Dress<Own>>();
  readonly shaders = new Table<Shader>();

  constructor(private readonly painter: Painter<Own>) {}

  /** Drops all that the engine made of a texture, so that it is made anew from its data. */
  textureChanged(id: number): void {
    for (const [, material] of this.materials.entries()) {
      const reads = (map?: SamplerData): boolean => map?.texture === id;
      if (material.data.maps.some(reads) || material.data.shaderMaps.some(reads)) {
        material.disposeVariants();
      }
    }
    this.textures.find(id)?.disposeVariants();
  }

  /** The shadow map is the engine's own, which takes a placement from the texture. */
  private textureOf(map: SamplerData, pass: Pass): Own['texture'] {
    const texture = this.textures.get(map.texture);
    const key = [
      map.wrapU,
      map.wrapV,
      map.filter,
      ...(pass === 'shadow' ? map.placement : []),
    ].join();
    return (
      texture.variants.get(key) ?? texture.keep(key, this.painter.createTexture(texture.data, map))
    );
  }

  private dress(look: Look): Dress<Own> {
    const textures = look.maps.map((map) => this.textureOf(map, look.pass));
    const material = this.painter.createMaterial(look, textures);
    return { look, material, dispose: material.dispose.bind(material) };
  }

  /** A texture of an environment. */
  tilesOf(id: number): Own['texture'] {
    const texture = this.textures.get(id);
    return (
      texture.variants.get('tiles') ??
      texture.keep('tiles', this.painter.createTexture(texture.data, TILES))
    );
  }

  private shaderOf({ shader }: MaterialData): Shader | undefined {
    return shader === undefined ? undefined : this.shaders.get(shader);
  }

  private addDraw(draws: Pool<Draw<Own>>, batch: Batch, pass: Pass): void {
    const geometry = this.geometries.get(batch.geometry);
    const material = this.materials.get(batch.material);
    const { data } = geometry;
    const isEmpty = batch.instanceCount === 0 || data.indices.length === 0;
    if (isEmpty || (pass === 'shadow' && data.topology !== 'triangles')) {
      return;
    }
    const key = lookKey(data, pass, batch);
    const dress =
      material.variants.get(key) ??
      material.keep(
        key,
        this.dress(chooseLook(material.data, this.shaderOf(material.data), data, pass, batch)),
      );
    const draw = draws.take();
    draw.geometry =
      geometry.variants.get(ONLY) ?? geometry.keep(ONLY, this.painter.createGeometry(data));
    draw.material = dress.material;
    draw.look = dress.look;
    draw.first = batch.firstInstance;
    draw.count = batch.instanceCount;
    draw.clip = batch.clip;
  }

  addDraws(draws: Pool<Draw<Own>>, batches: readonly Batch[], pass: Pass): void {
    for (let index = 0; index < batches.length; index++) {
      this.addDraw(draws, batches[index], pass);
    }
  }

  dispose(): void {
    this.geometries.dispose();
    this.materials.dispose();
    this.textures.dispose();
  }
}
