// The games that were started together, which is mostly one. They get the same input and the same
// time in each frame, and so stay the same game.
import { Gamepads } from './gamepads.js';
import type { InputEvent } from './input.js';
import { stageOfFrame, type Stage } from './stage.js';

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
  /** These four are of the frame that is being played. */
  private time = 0;
  private isLost = false;
  private wantsKeys = false;
  private hasKeys = false;
  private readonly gamepads = new Gamepads((event) => {
    this.send(event);
  });

  send(event: InputEvent): void {
    this.stages.forEach((stage) => stage.queue.push(event));
  }

  hasFrame(element: Element | null): boolean {
    const stage = element && stageOfFrame.get(element);
    return stage ? this.stages.has(stage) : false;
  }

  contains(node: Node): boolean {
    return [...this.stages].some((stage) => stage.container.contains(node));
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

  // A frame goes over the sets with functions that are made once, since an iterator is garbage.

  private readonly noteFocus = ({ focus }: Stage): void => {
    this.wantsKeys ||= focus.isWanted;
    this.hasKeys ||= focus.isHeld;
  };

  private readonly noteLoss = (game: Playing): void => {
    this.isLost ||= game.isLost;
  };

  private readonly playGame = (game: Playing): void => {
    const missesKeys = this.wantsKeys && !this.hasKeys;
    game.showCue(this.isLost ? LOST_CUE : missesKeys ? FOCUS_CUE : undefined);
    // A player who sees nothing must not lose meanwhile.
    if (!this.isLost) {
      game.playFrame(this.time);
    }
  };

  private playFrame(): void {
    this.isLost = this.wantsKeys = this.hasKeys = false;
    this.playing.forEach(this.noteLoss);
    this.stages.forEach(this.noteFocus);
    this.time = performance.now();
    this.gamepads.poll();
    this.playing.forEach(this.playGame);
  }
}
