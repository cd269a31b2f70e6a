// How much of a game has arrived, counted in bytes.

interface Part {
  size: number;
  received: number;
}

const MILLISECONDS_A_GUESS = 100;

/** A part's size may be a guess. Correcting one changes the pace, so the share never goes back. */
export class Progress {
  private readonly parts = new Map<string, Part>();
  private readonly began = performance.now();
  private share = 0;

  constructor(private readonly show: (share: number) => void) {}

  private sum(count: (part: Part) => number): number {
    return [...this.parts.values()].reduce((sum, part) => sum + count(part), 0);
  }

  /** A size of 0 says that no more of the part is to come. */
  expect(name: string, size: number): void {
    this.parts.set(name, { size, received: this.parts.get(name)?.received ?? 0 });
  }

  receive(name: string, bytes: number): void {
    const part = this.parts.get(name);
    if (!part) {
      return;
    }
    // A server that compresses announces fewer bytes than arrive.
    const step = Math.min(bytes, part.size - part.received);
    if (step > 0) {
      const left = this.sum(({ size, received }) => Math.max(size - received, 0));
      this.share += ((1 - this.share) * step) / left;
      this.show(this.share);
    }
    part.received += bytes;
  }

  /** An import tells nothing until it is whole. It is taken to come as fast as the rest did. */
  async follow<Result>(name: string, size: number, loading: Promise<Result>): Promise<Result> {
    const rate = this.sum((part) => part.received) / (performance.now() - this.began);
    let unguessed = 0.9 * size;
    this.expect(name, size);
    const timer = setInterval(() => {
      const bytes = Math.min(rate * MILLISECONDS_A_GUESS, unguessed);
      unguessed -= bytes;
      this.receive(name, bytes);
    }, MILLISECONDS_A_GUESS);
    try {
      const result = await loading;
      this.receive(name, unguessed + 0.1 * size);
      return result;
    } finally {
      clearInterval(timer);
    }
  }
}
