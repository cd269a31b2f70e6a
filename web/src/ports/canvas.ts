import type {
  CanvasTextureDesc,
  CanvasTextureHandle,
  FontHandle,
} from '../generated/port-types.js';
import { CanvasMethods } from '../generated/ports.js';
import { useFile, useImage } from './files.js';

/**
 * A tree of sprites, shapes and text that stays until it is changed. X runs right, and Y down. Its
 * layers are `background`, `world` and `hud`.
 */
export class GameCanvas extends CanvasMethods {
  /** @internal */
  protected override readonly absence =
    'the game has no canvas, since its renderer lacks textures, blending or layers';

  /** Makes a texture of a PNG or a JPEG file, or in a page a WebP one. */
  loadTexture(
    source: string | URL,
    options?: Pick<CanvasTextureDesc, 'key' | 'nearest'>,
  ): Promise<CanvasTextureHandle> {
    return useImage(this.marshal, source, (image) => this.createTexture({ ...options, ...image }));
  }

  /** Fetches a font file, for the `font` of a text or of a label. */
  loadFont(source: string | URL): Promise<FontHandle> {
    return useFile(this.marshal, source, false, (_, location) => this.getFont(location));
  }
}
