/** A game's monotonic clock, in milliseconds. */
export class Clock {
  private lag = 0;
  private frameTime?: number;

  /**
   * The loop takes its step from its first reading in a frame, which is then `time` exactly. So
   * games that take turns in one frame step alike, and later readings still measure their work.
   */
  beginFrame(time: number): void {
    this.frameTime = time;
  }

  read(): number {
    const { frameTime } = this;
    if (frameTime === undefined) {
      return performance.now() - this.lag;
    }
    this.frameTime = undefined;
    this.lag = performance.now() - frameTime;
    return frameTime;
  }
}
