// The functions of <seam/assets/text_adapter.h> that work on a paragraph.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import { Brush } from './brush.js';
import { Paragraph } from './paragraph.js';
import { Pieces, type Piece } from './pieces.js';

export { Face } from './face.js';

/** Memory that C reads after a call has returned. */
class Buffer {
  private at: Pointer = 0;
  private size = 0;

  constructor(private readonly heap: Heap) {}

  /** 0 when memory has run out. */
  reserve(size: number): Pointer {
    if (size > this.size || this.at === 0) {
      this.heap.exports.free(this.at);
      this.size = 2 * size + 1;
      this.at = this.heap.exports.malloc(this.size) >>> 0;
    }
    return this.at;
  }
}

const WHITE = 255;

function hasColors(pixels: Uint8ClampedArray): boolean {
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at + 3] === WHITE && (pixels[at] & pixels[at + 1] & pixels[at + 2]) !== WHITE) {
      return true;
    }
  }
  return false;
}

function alphaOf(pixels: Uint8ClampedArray): Uint8Array {
  const alpha = new Uint8Array(pixels.length / 4);
  for (let at = 0; at < alpha.length; at++) {
    alpha[at] = pixels[4 * at + 3];
  }
  return alpha;
}

export class Typesetter {
  private readonly brush = new Brush();
  private readonly pieces = new Pieces(this.brush);
  private readonly glyphs: Buffer;
  private readonly pixels: Buffer;
  private paragraph = new Paragraph(new Uint32Array());
  private families = '';

  constructor(
    private readonly heap: Heap,
    private readonly familyOf: (face: number) => string,
  ) {
    this.glyphs = new Buffer(heap);
    this.pixels = new Buffer(heap);
  }

  begin(at: Pointer, isRightToLeft: Pointer): boolean {
    const { heap } = this;
    const layout = abi.paragraph;
    if (!heap.bool(at + layout.continues)) {
      this.pieces.forgetIfMany();
    }
    const faces = heap.words(heap.u32(at + layout.faces), heap.u32(at + layout.faceCount));
    this.families = `${Array.from(faces, this.familyOf).join()},sans-serif`;
    this.paragraph = new Paragraph(
      heap.words(heap.u32(at + layout.characters), heap.u32(at + layout.length)),
    );
    heap.setBool(isRightToLeft, this.paragraph.isRightToLeft);
    return true;
  }

  private writeGlyph(at: Pointer, piece: Piece, pen: number): void {
    const { heap } = this;
    const layout = abi.glyph;
    heap.setU32(at + layout.face, 0);
    heap.setU32(at + layout.index, piece.index);
    heap.setF32(at + layout.pen + abi.vec2.x, pen);
    heap.setF32(at + layout.pen + abi.vec2.y, 0);
    heap.setF32(at + layout.advance, piece.width);
    heap.setU32(at + layout.missing, this.pieces.missingIn(piece));
  }

  shape(start: number, end: number, line: Pointer): boolean {
    const { heap, pieces } = this;
    const spans = this.paragraph.cut(start, end);
    const glyphs = this.glyphs.reserve(spans.length * abi.glyph.SIZE);
    if (glyphs === 0) {
      return false;
    }
    let pen = 0;
    let last: Piece | undefined;
    spans.forEach(({ text, level }, index) => {
      const piece = pieces.find(this.families, text, level % 2 === 1);
      pen += last ? pieces.kerningOf(last, piece) : 0;
      this.writeGlyph(glyphs + index * abi.glyph.SIZE, piece, pen);
      pen += piece.width;
      last = piece;
    });
    heap.setU32(line + abi.shapedLine.glyphs, glyphs);
    heap.setU32(line + abi.shapedLine.glyphCount, spans.length);
    heap.setF32(line + abi.shapedLine.width, pen);
    return true;
  }

  findBreaks(at: Pointer): boolean {
    const breaks = this.paragraph.findBreaks();
    this.heap.bytes(at, breaks.length).set(breaks);
    return true;
  }

  draw(index: number, size: number, shift: number, at: Pointer): boolean {
    const { heap } = this;
    const layout = abi.glyphImage;
    const piece = this.pieces.at(index);
    const drawing = piece && this.brush.draw(piece, size, shift);
    heap.bytes(at, layout.SIZE).fill(0);
    if (!drawing) {
      return true;
    }
    const { data, width, height } = drawing.image;
    const isColored = hasColors(data);
    const bytes = isColored ? data : alphaOf(data);
    const pixels = this.pixels.reserve(bytes.length);
    if (pixels === 0) {
      return false;
    }
    heap.bytes(pixels, bytes.length).set(bytes);
    heap.setU32(at + layout.pixels, pixels);
    heap.setU32(at + layout.width, width);
    heap.setU32(at + layout.height, height);
    heap.setU32(at + layout.left, drawing.left);
    heap.setU32(at + layout.top, drawing.top);
    heap.setBool(at + layout.isColored, isColored);
    return true;
  }
}
