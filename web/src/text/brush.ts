// Measuring and drawing text on a 2D canvas.
import * as abi from '../generated/abi.js';

/** Every size is this one scaled, so that all have the same shape and none is below a minimum. */
const FONT_SIZE = 256;

export interface Lettering {
  /** A CSS list. */
  families: string;
  text: string;
  isRightToLeft: boolean;
}

export interface Drawing {
  image: ImageData;
  /** Where its corner lies from the pen. */
  left: number;
  top: number;
}

export class Brush {
  private readonly context: CanvasRenderingContext2D;
  private families?: string;

  constructor() {
    const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
    if (!context) {
      throw new Error('the browser gives no 2D canvas to draw text on');
    }
    this.context = context;
  }

  private choose({ families, isRightToLeft }: Lettering): void {
    const { context } = this;
    if (this.families !== families) {
      this.families = families;
      context.font = `${FONT_SIZE}px ${families}`;
      context.textRendering = 'geometricPrecision';
      context.textAlign = 'left';
      context.fillStyle = '#fff';
    }
    context.direction = isRightToLeft ? 'rtl' : 'ltr';
  }

  /** In ems. */
  widthOf(lettering: Lettering): number {
    this.choose(lettering);
    return this.context.measureText(lettering.text).width / FONT_SIZE;
  }

  /** A canvas that is resized forgets its font. */
  private makeRoom(width: number, height: number): void {
    const { canvas } = this.context;
    if (canvas.width < width || canvas.height < height) {
      canvas.width = Math.max(canvas.width, width);
      canvas.height = Math.max(canvas.height, height);
      this.families = undefined;
    }
  }

  /** In white, with an em of `pixels`. Gives nothing for what is blank or too large. */
  draw(lettering: Lettering, pixels: number, shift: number): Drawing | undefined {
    const { context } = this;
    const scale = pixels / FONT_SIZE;
    this.choose(lettering);
    const ink = context.measureText(lettering.text);
    const left = Math.floor(shift - ink.actualBoundingBoxLeft * scale) - 1;
    const top = Math.floor(-ink.actualBoundingBoxAscent * scale) - 1;
    const width = Math.ceil(shift + ink.actualBoundingBoxRight * scale) + 1 - left;
    const height = Math.ceil(ink.actualBoundingBoxDescent * scale) + 1 - top;
    const isBlank = ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent <= 0;
    if (isBlank || width <= 0 || Math.max(width, height) > abi.MAX_GLYPH_SIDE) {
      return undefined;
    }
    this.makeRoom(width, height);
    this.choose(lettering);
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(scale, 0, 0, scale, shift - left, -top);
    context.fillText(lettering.text, 0, 0);
    return { image: context.getImageData(0, 0, width, height), left, top };
  }
}
