// A font file as the browser has it.

const MEASURED_SIZE = 1000;
const HEADER_SIZE = 12;
const RECORD_SIZE = 16;

const aligned = (size: number): number => Math.ceil(size / 4) * 4;

/**
 * A collection's first font as a file of its own. Browsers refuse collections, or those whose
 * tables are not aligned. The engine has checked that each table lies within the bytes.
 */
function firstOfCollection(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const source = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = source.getUint32(HEADER_SIZE);
  const tables = Array.from({ length: source.getUint16(start + 4) }, (_, index) => {
    const record = start + HEADER_SIZE + index * RECORD_SIZE;
    const offset = source.getUint32(record + 8);
    return bytes.subarray(offset, offset + source.getUint32(record + 12));
  });
  let next = HEADER_SIZE + tables.length * RECORD_SIZE;
  const size = tables.reduce((sum, { length }) => sum + aligned(length), next);
  if (size > 2 * bytes.length) {
    throw new Error('the font is damaged: its tables overlap');
  }
  const font = new Uint8Array(size);
  font.set(bytes.subarray(start, start + next));
  tables.forEach((table, index) => {
    new DataView(font.buffer).setUint32(HEADER_SIZE + index * RECORD_SIZE + 8, next);
    font.set(table, next);
    next += aligned(table.length);
  });
  return font;
}

/** A canvas does not tell the gap between lines, so a line is laid out. */
function lineHeightOf(font: string): number {
  const line = document.createElement('div');
  line.style.cssText = `all: initial; position: fixed; visibility: hidden; font: ${font}`;
  line.append(document.createElement('br'));
  document.documentElement.append(line);
  const { offsetHeight } = line;
  line.remove();
  return offsetHeight;
}

export class Face {
  /** No other game's in the page, whichever copy of this script it runs. */
  readonly family = `seam-${Math.random().toString(36).slice(2)}`;
  private readonly font: FontFace;

  constructor(bytes: Uint8Array) {
    const isCollection = String.fromCharCode(...bytes.subarray(0, 4)) === 'ttcf';
    this.font = new FontFace(this.family, isCollection ? firstOfCollection(bytes) : bytes.slice());
    this.font.loaded.catch(() => undefined);
    document.fonts.add(this.font);
  }

  /** The members of seam_face_metrics, or nothing while the browser is still reading the file. */
  measure(): [number, number, number] | undefined {
    if (this.font.status === 'error') {
      throw new Error('the browser refuses the font as damaged');
    }
    const context = document.createElement('canvas').getContext('2d');
    if (this.font.status !== 'loaded' || !context) {
      return undefined;
    }
    const font = `${MEASURED_SIZE}px ${this.family}`;
    context.font = font;
    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } =
      context.measureText('');
    const height = Math.max(lineHeightOf(font), ascent + descent);
    return [ascent / MEASURED_SIZE, descent / MEASURED_SIZE, height / MEASURED_SIZE];
  }

  dispose(): void {
    document.fonts.delete(this.font);
  }
}
