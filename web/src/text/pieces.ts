// A canvas draws strings and tells nothing of glyphs, so the engine's "glyphs" are pieces of text:
// words, and characters that stand alone. Each is measured once.
import type { Brush, Lettering } from './brush.js';

/** More than this many are forgotten before the next text. */
const MOST_KEPT = 20_000;
const INDEX_COUNT = 1 << 24;

/** Unicode assigns it nothing, so it shows whatever a browser shows for a character in no font. */
const UNASSIGNED = '\u0378';
const COMPARED_PIXELS = 24;
const MAY_BE_MISSING = /[^\p{ASCII}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}]/gu;

export interface Piece extends Lettering {
  index: number;
  /** In ems. */
  width: number;
  /** A character of it that no font has, or 0. It is looked for when first asked. */
  missing?: number;
}

export class Pieces {
  /** By families, and then by direction. */
  private readonly byText = new Map<string, [Map<string, Piece>, Map<string, Piece>]>();
  private readonly byIndex = new Map<number, Piece>();
  private lastIndex = 0;

  constructor(private readonly brush: Brush) {}

  find(families: string, text: string, isRightToLeft: boolean): Piece {
    let maps = this.byText.get(families);
    if (!maps) {
      this.byText.set(families, (maps = [new Map<string, Piece>(), new Map<string, Piece>()]));
    }
    const map = maps[Number(isRightToLeft)];
    let piece = map.get(text);
    if (!piece) {
      const index = (this.lastIndex = (this.lastIndex + 1) % INDEX_COUNT);
      const lettering = { families, text, isRightToLeft };
      piece = { ...lettering, index, width: this.brush.widthOf(lettering) };
      map.set(text, piece);
      this.byIndex.set(index, piece);
    }
    return piece;
  }

  at(index: number): Piece | undefined {
    return this.byIndex.get(index);
  }

  /** What to add between two pieces that stand side by side. */
  kerningOf(left: Piece, right: Piece): number {
    const { families, isRightToLeft } = left;
    if (isRightToLeft !== right.isRightToLeft) {
      return 0;
    }
    const both = isRightToLeft ? right.text + left.text : left.text + right.text;
    return this.find(families, both, isRightToLeft).width - left.width - right.width;
  }

  private looksMissing(families: string, character: string): boolean {
    const pair = [character, UNASSIGNED].map((text) => this.find(families, text, false));
    if (pair[0].width !== pair[1].width) {
      return false;
    }
    const [own, mark] = pair.map((each) => this.brush.draw(each, COMPARED_PIXELS, 0)?.image.data);
    return own?.length === mark?.length && (own?.every((byte, at) => byte === mark?.[at]) ?? true);
  }

  missingIn(piece: Piece): number {
    return (piece.missing ??=
      piece.text
        .match(MAY_BE_MISSING)
        ?.find((character) => this.looksMissing(piece.families, character))
        ?.codePointAt(0) ?? 0);
  }

  forgetIfMany(): void {
    if (this.byIndex.size > MOST_KEPT) {
      this.byText.clear();
      this.byIndex.clear();
    }
  }
}
