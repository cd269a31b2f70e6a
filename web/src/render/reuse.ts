// What lets a frame be drawn with the objects of the last, and so with no garbage.

/** What is given out anew in each frame, in the same order, so that each mostly keeps its role. */
export class Pool<Item> {
  /** Those past `count` are left from earlier frames. */
  readonly items: Item[] = [];
  count = 0;

  constructor(private readonly make: () => Item) {}

  take(): Item {
    if (this.count === this.items.length) {
      this.items.push(this.make());
    }
    return this.items[this.count++];
  }

  reset(): void {
    this.count = 0;
  }
}

/** Setting a length, even the same one, may cost an array its room. */
export function cut(items: unknown[], length: number): void {
  if (items.length !== length) {
    items.length = length;
  }
}

const NO_FLOATS = new Float32Array();

/** A view of some floats, which is made anew only when it must show others. */
export class FloatView {
  private floats: Float32Array = NO_FLOATS;
  private buffer?: ArrayBufferLike;

  at(buffer: ArrayBufferLike, byteOffset: number, length: number): Float32Array {
    const { floats } = this;
    if (buffer !== this.buffer || floats.byteOffset !== byteOffset || floats.length !== length) {
      this.floats = new Float32Array(buffer, byteOffset, length);
      this.buffer = buffer;
    }
    return this.floats;
  }

  /** Of `count` items with `size` floats each. */
  of(all: Float32Array, first: number, count: number, size: number): Float32Array {
    return this.at(all.buffer, all.byteOffset + 4 * first * size, count * size);
  }
}
