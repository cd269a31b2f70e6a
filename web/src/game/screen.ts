// A game's place in a page: its elements, its input, and the frames that the browser asks for.
import type { Diagnostic } from '../core/diagnostics.js';
import { Group, type Playing } from '../group.js';
import { messageOf } from '../heap.js';
import { Notices } from '../notices.js';
import { Stage } from '../stage.js';

/** A fault that comes in every frame would drown the console. */
const MOST_REPORTS = 50;

export interface Played {
  frame(seconds: number): void;
  readonly isLost: boolean;
}

export class Screen implements Playing {
  readonly stage: Stage;
  readonly notices: Notices;
  private readonly group = new Group();
  private readonly reported = new Set<string>();
  private played?: Played;
  private lastTime?: number;

  constructor(container: HTMLElement) {
    this.stage = new Stage(container, this.group);
    this.notices = new Notices(this.stage.frame);
  }

  get isLost(): boolean {
    return this.played?.isLost ?? false;
  }

  showCue(text?: string): void {
    this.notices.setCue(text);
  }

  get isPlaying(): boolean {
    return this.group.playing.has(this);
  }

  play(played: Played): void {
    if (!this.isPlaying) {
      this.played = played;
      this.lastTime = undefined;
      this.group.playing.add(this);
      this.group.play();
    }
  }

  stop(): void {
    this.group.playing.delete(this);
    this.showCue();
  }

  playFrame(time: number): void {
    const seconds = (time - (this.lastTime ?? time)) / 1000;
    this.lastTime = time;
    try {
      this.played?.frame(seconds);
    } catch (thrown) {
      this.report(thrown);
    }
  }

  /** As an uncaught exception, so that the console and `window.onerror` get its stack. */
  private report(thrown: unknown): void {
    const message = messageOf(thrown);
    if (!this.reported.has(message) && this.reported.size < MOST_REPORTS) {
      this.reported.add(message);
      this.notices.addToBanner(`error: ${message}`);
      reportError(thrown);
    }
  }

  showDiagnostic({ severity, message }: Diagnostic): void {
    if (severity === 'error') {
      this.notices.addToBanner(`error: ${message}`);
    }
  }

  dispose(): void {
    this.stop();
    this.stage.dispose();
  }
}
