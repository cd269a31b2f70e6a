import { BufferImageSource, Texture } from 'pixi.js';
import type { Area } from '../heap.js';
import type { TextureLevel } from '../render/resources.js';

function premultiply(straight: Uint8Array, result: Uint8Array): void {
  for (let pixel = 0; pixel < straight.length; pixel += 4) {
    const alpha = straight[pixel + 3];
    for (let channel = pixel; channel < pixel + 3; channel++) {
      result[channel] = (straight[channel] * alpha + 127) / 255;
    }
    result[pixel + 3] = alpha;
  }
}

/** An image, as a texture for each way of filtering it. */
export class TextureSet {
  private readonly pixels: Uint8Array;
  private readonly textures = new Map<boolean, Texture<BufferImageSource>>();

  constructor(readonly level: TextureLevel) {
    this.pixels = new Uint8Array(level.data.length);
    premultiply(level.data, this.pixels);
  }

  texture(isNearest: boolean): Texture {
    const { width, height } = this.level;
    const texture =
      this.textures.get(isNearest) ??
      new Texture({
        source: new BufferImageSource({
          resource: this.pixels,
          width,
          height,
          format: 'rgba8unorm',
          alphaMode: 'premultiplied-alpha',
          scaleMode: isNearest ? 'nearest' : 'linear',
        }),
      });
    this.textures.set(isNearest, texture);
    return texture;
  }

  /** Pixi uploads a range of texels, so whole rows go. */
  refresh({ y, height }: Area): void {
    const [start, end] = [y, y + height].map((row) => row * this.level.width);
    premultiply(this.level.data.subarray(4 * start, 4 * end), this.pixels.subarray(4 * start));
    this.textures.forEach((texture) => {
      texture.source.update(start, end);
    });
  }

  dispose(): void {
    this.textures.forEach((texture) => {
      // Pixi's shader for large meshes keeps the last source, and warns if that is destroyed.
      texture.source.unload();
      texture.destroy();
    });
  }
}
