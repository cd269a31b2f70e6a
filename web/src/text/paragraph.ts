// What a canvas does not tell of a paragraph: its directions, where its lines may end, and where it
// can be cut into pieces that look the same alone. Places count characters, as in C.
import bidiFactory, { type Bidi, type BidiCharTypeName } from 'bidi-js';
import { LineBreaker } from 'linebreak';
import * as abi from '../generated/abi.js';

// Under Node's rules, bidi-js's types describe a CommonJS module and not its default export.
const createBidi: unknown = bidiFactory;
const bidi = (createBidi as () => Bidi)();
const clusters = new Intl.Segmenter(undefined, { granularity: 'grapheme' });
const words = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Below this no character is read from the right, or belongs to the one before it. */
const FIRST_MARK = 0x300;

/** No word is this long. What is longer is cut, so that no image is too wide for the atlas. */
const LONG_PIECE = 64;

/** Scripts with no spaces, whose words only a dictionary can tell apart. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;

/**
 * What joins nothing beside it is a piece by itself, so that a few images serve every score and
 * every sentence of Chinese.
 */
const STANDS_ALONE =
  /^[\s\p{Nd}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{sc=Thai}\p{Extended_Pictographic}\uff00-\uffef]/u;

/** bidi-js takes each half of a surrogate pair for a letter, so it is given one of these. */
const STAND_INS: Partial<Record<BidiCharTypeName, string>> = {
  L: 'a',
  R: '\u05d0',
  AL: '\u0627',
  EN: '0',
  AN: '\u0660',
  NSM: '\u0300',
  BN: '\u200b',
};

function findLevels(characters: readonly string[]): { levels: Uint8Array; base: number } {
  const narrow = characters.map((each) =>
    each.length === 1 ? each : (STAND_INS[bidi.getBidiCharTypeName(each)] ?? '*'),
  );
  const { levels, paragraphs } = bidi.getEmbeddingLevels(narrow.join(''));
  return { levels, base: paragraphs[0].level };
}

/** A stretch of a line. */
export interface Span {
  text: string;
  /** Odd in text that is read from the right. */
  level: number;
}

/** Rule L2 of Unicode's bidirectional algorithm. */
function putInVisualOrder(spans: Span[]): Span[] {
  const highest = spans.reduce((most, { level }) => Math.max(most, level), 0);
  for (let level = highest; level > 0; level--) {
    for (let first = 0, end = 0; first < spans.length; first = ++end) {
      while (end < spans.length && spans[end].level >= level) {
        end++;
      }
      for (let left = first, right = end - 1; left < right; left++, right--) {
        [spans[left], spans[right]] = [spans[right], spans[left]];
      }
    }
  }
  return spans;
}

export class Paragraph {
  readonly isRightToLeft: boolean = false;
  private readonly text: string;
  /** Of each character in `text`, and then of its end. */
  private readonly offsets = [0];
  private readonly levels?: Uint8Array;
  /** The offsets at which clusters start, unless each character is one. */
  private readonly clusterStarts?: Set<number>;
  private readonly startsPiece: boolean[];

  constructor(codes: Uint32Array) {
    const characters = Array.from(codes, (code) => String.fromCodePoint(code));
    this.text = characters.join('');
    characters.forEach(({ length }, place) => this.offsets.push(this.offsets[place] + length));
    if (codes.some((code) => code >= FIRST_MARK)) {
      const { levels, base } = findLevels(characters);
      this.levels = levels;
      this.isRightToLeft = base % 2 === 1;
      this.clusterStarts = new Set(Array.from(clusters.segment(this.text), ({ index }) => index));
    }
    let wasAlone = false;
    this.startsPiece = characters.map((character, place) => {
      if (!this.startsCluster(place)) {
        return false;
      }
      const follows = wasAlone || this.levels?.[place] !== this.levels?.[place - 1];
      wasAlone = STANDS_ALONE.test(character);
      return follows || wasAlone;
    });
  }

  private startsCluster(place: number): boolean {
    return this.clusterStarts?.has(this.offsets[place]) ?? true;
  }

  /** The pieces of a line, from left to right. */
  cut(start: number, end: number): Span[] {
    const spans: Span[] = [];
    for (let first = start, next = start + 1; first < end; next++) {
      const isLong = next - first >= (this.startsCluster(next) ? 1 : 2) * LONG_PIECE;
      if (next === end || this.startsPiece[next] || isLong) {
        const text = this.text.slice(this.offsets[first], this.offsets[next]);
        spans.push({ text, level: this.levels?.[first] ?? 0 });
        first = next;
      }
    }
    return putInVisualOrder(spans);
  }

  /** A seam_text_break for each character. */
  findBreaks(): number[] {
    const allowed = new Set(Array.from(new LineBreaker(this.text), ({ position }) => position));
    for (const run of this.text.matchAll(UNSPACED)) {
      for (const { index } of words.segment(run[0])) {
        if (index > 0) {
          allowed.add(run.index + index);
        }
      }
    }
    return this.startsPiece.map((_, place) => {
      if (place === 0 || !this.startsCluster(place)) {
        return abi.BREAK_NEVER;
      }
      return allowed.has(this.offsets[place]) ? abi.BREAK_ALLOWED : abi.BREAK_IF_FORCED;
    });
  }
}
