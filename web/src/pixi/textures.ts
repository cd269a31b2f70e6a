import { BufferImageSource } from 'pixi.js';
import type { Area } from '../heap.js';
import type { TextureLevel } from '../render/resources.js';

/** An image, as a texture for each way of filtering it. */
export class TextureSet {
  private readonly sources = new Map<boolean, BufferImageSource>();

  constructor(private readonly level: TextureLevel) {}

  source(isNearest: boolean): BufferImageSource {
    const { width, height, data } = this.level;
    const source =
      this.sources.get(isNearest) ??
      new BufferImageSource({
        resource: data,
        width,
        height,
        format: 'rgba8unorm',
        alphaMode: 'no-premultiply-alpha',
        scaleMode: isNearest ? 'nearest' : 'linear',
      });
    this.sources.set(isNearest, source);
    return source;
  }

  /** Pixi uploads a range of texels, so whole rows go. */
  refresh({ y, height }: Area): void {
    const { width } = this.level;
    this.sources.forEach((source) => {
      source.update(y * width, (y + height) * width);
    });
  }

  dispose(): void {
    this.sources.forEach((source) => {
      source.destroy();
    });
  }
}
