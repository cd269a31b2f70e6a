// The games that were started together, which is mostly one. They get the same input and the same
// time in each frame, and so stay the same game.
import { Gamepads } from './gamepads.js';
import type { InputEvent } from './input.js';
import type { Stage } from './stage.js';

export interface Playing {
  /** Whether it has lost a WebGL context, and waits to get it back. */
  readonly isLost: boolean;
  /** `time` is on the clock of performance.now(). */
  playFrame(time: number): void;
  showCue(text?: string): void;
}

const LOST_CUE = 'Paused: the browser has taken the graphics away. Reload if they do not return.';
const FOCUS_CUE = 'Click the game to use the keys.';

export class Group {
  readonly stages = new Set<Stage>();
  readonly playing = new Set<Playing>();
  private request = 0;
  private readonly gamepads = new Gamepads((event) => {
    this.send(event);
  });

  send(event: InputEvent): void {
    this.stages.forEach((stage) => stage.queue.push(event));
  }

  private someStage(holds: (stage: Stage) => boolean): boolean {
    return [...this.stages].some(holds);
  }

  hasFrame(element: Element | null): boolean {
    return this.someStage((stage) => stage.frame === element);
  }

  contains(node: Node): boolean {
    return this.someStage((stage) => stage.container.contains(node));
  }

  private get missesKeys(): boolean {
    return (
      this.someStage(({ focus }) => focus.isWanted) && !this.someStage(({ focus }) => focus.isHeld)
    );
  }

  /** Plays frames until no game is left. */
  play(): void {
    this.request ||= requestAnimationFrame(this.takeTurn);
  }

  private readonly takeTurn = (): void => {
    this.request = 0;
    if (this.playing.size > 0) {
      this.play();
      this.playFrame();
    }
  };

  private playFrame(): void {
    const isLost = [...this.playing].some((game) => game.isLost);
    const cue = isLost ? LOST_CUE : this.missesKeys ? FOCUS_CUE : undefined;
    const time = performance.now();
    this.gamepads.poll();
    for (const game of this.playing) {
      game.showCue(cue);
      // A player who sees nothing must not lose meanwhile.
      if (!isLost) {
        game.playFrame(time);
      }
    }
  }
}
