import { BufferImageSource } from 'pixi.js';
import type { Area } from '../heap.js';
import type { TextureLevel } from '../render/resources.js';

/** An image, as a texture for each way of reading it. */
export class TextureSet {
  private readonly sources = new Map<number, BufferImageSource>();

  constructor(private readonly level: TextureLevel) {}

  source(isNearest: boolean, repeats: boolean): BufferImageSource {
    const key = Number(isNearest) + 2 * Number(repeats);
    const { width, height, data } = this.level;
    const source =
      this.sources.get(key) ??
      new BufferImageSource({
        resource: data,
        width,
        height,
        format: 'rgba8unorm',
        alphaMode: 'no-premultiply-alpha',
        scaleMode: isNearest ? 'nearest' : 'linear',
        addressMode: repeats ? 'repeat' : 'clamp-to-edge',
      });
    this.sources.set(key, source);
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
