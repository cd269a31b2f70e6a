// The page's keys and pointers, as Seam's input events.
import type { Pointer } from './exports.js';
import * as abi from './generated/abi.js';
import type { Heap } from './heap.js';
import { optional } from './optional.js';

export interface InputEvent {
  kind: number;
  code?: string;
  button?: number;
  position?: [number, number];
  motion?: [number, number];
  wheel?: number;
  character?: number;
  pad?: number;
  /** A pad's button or axis. */
  control?: number;
  axisValue?: number;
  finger?: number;
}

const PIXELS_A_NOTCH = 100;

const TOUCH_KINDS = {
  pointerdown: abi.INPUT_TOUCH_DOWN,
  pointermove: abi.INPUT_TOUCH_MOVE,
  pointerup: abi.INPUT_TOUCH_UP,
  pointercancel: abi.INPUT_TOUCH_CANCEL,
};

/** Keys that would otherwise scroll the page or open the browser's help. */
const CLAIMED_KEYS = /^(Arrow\w+|Space|Page\w+|Home|End|F1)$/;

export class Input {
  wantsText = false;
  private readonly touches = new Map<number, [number, number]>();
  /** The id of the pointer that each finger is. */
  private readonly fingers = new Array<number | undefined>(abi.MAX_FINGERS).fill(undefined);

  /** `keyTarget` has the focus, and positions count from the corner of `frame`. */
  constructor(
    keyTarget: HTMLElement,
    private readonly frame: HTMLElement,
    private readonly send: (event: InputEvent) => void,
    signal: AbortSignal,
  ) {
    const options = { signal, passive: false };
    keyTarget.addEventListener(
      'keydown',
      (event) => {
        this.takeKey(event, abi.INPUT_KEY_DOWN);
      },
      options,
    );
    keyTarget.addEventListener(
      'keyup',
      (event) => {
        this.takeKey(event, abi.INPUT_KEY_UP);
      },
      options,
    );
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
      frame.addEventListener(
        type,
        (event) => {
          this.takePointer(event);
        },
        options,
      );
    }
    frame.addEventListener(
      'wheel',
      (event) => {
        this.takeWheel(event);
      },
      options,
    );
    frame.addEventListener(
      'contextmenu',
      (event) => {
        event.preventDefault();
      },
      options,
    );
  }

  /** What a HUD's own controls get is not the game's. */
  private static isForControl(event: Event): boolean {
    return (
      event.target instanceof Element &&
      event.target.closest('a, button, input, select, textarea') !== null
    );
  }

  private takeKey(event: KeyboardEvent, kind: number): void {
    if (
      kind === abi.INPUT_KEY_DOWN &&
      event.target instanceof Element &&
      event.target.closest('input, select, textarea')
    ) {
      return;
    }
    if (CLAIMED_KEYS.test(event.code) && !event.altKey) {
      event.preventDefault();
    }
    if (!event.repeat) {
      this.send({ kind, code: event.code });
    }
    const isCharacter =
      /^.$/u.test(event.key) && !event.metaKey && (!event.ctrlKey || event.altKey);
    if (this.wantsText && kind === abi.INPUT_KEY_DOWN && isCharacter) {
      this.send({ kind: abi.INPUT_TEXT, character: event.key.codePointAt(0) });
    }
  }

  private takeWheel(event: WheelEvent): void {
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : 3;
    event.preventDefault();
    this.send({ kind: abi.INPUT_WHEEL, wheel: -event.deltaY / notch });
  }

  private spread(): number {
    const [first, second] = this.touches.values();
    return this.touches.size === 2 ? Math.hypot(first[0] - second[0], first[1] - second[1]) : NaN;
  }

  private takeFinger({ type, pointerId }: PointerEvent, position: [number, number]): void {
    const finger = this.fingers.indexOf(type === 'pointerdown' ? undefined : pointerId);
    if (finger >= 0) {
      this.fingers[finger] =
        type === 'pointerdown' || type === 'pointermove' ? pointerId : undefined;
      this.send({ kind: TOUCH_KINDS[type as keyof typeof TOUCH_KINDS], finger, position });
    }
  }

  /** Two fingers that spread turn the wheel. */
  private takeTouch(event: PointerEvent, position: [number, number]): void {
    const before = this.spread();
    if (event.buttons === 0) {
      this.touches.delete(event.pointerId);
    } else {
      this.touches.set(event.pointerId, position);
    }
    const notchesADoubling = 8;
    const wheel = notchesADoubling * Math.log2(this.spread() / before);
    if (Number.isFinite(wheel)) {
      this.send({ kind: abi.INPUT_WHEEL, wheel });
    }
  }

  private takePointer(event: PointerEvent): void {
    if (Input.isForControl(event)) {
      return;
    }
    const corner = this.frame.getBoundingClientRect();
    const position: [number, number] = [event.clientX - corner.left, event.clientY - corner.top];
    if (event.pointerType === 'touch') {
      this.takeFinger(event, position);
      this.takeTouch(event, position);
    }
    if (!event.isPrimary) {
      return;
    }
    if (event.type === 'pointerdown' && !document.pointerLockElement) {
      optional(() => {
        this.frame.setPointerCapture(event.pointerId);
      });
    }
    if (this.touches.size < 2) {
      this.send({
        kind: abi.INPUT_POINTER_MOVE,
        position,
        motion: [event.movementX, event.movementY],
      });
    }
    // A second button that changes while one is down comes as a move.
    const button = event.type === 'pointercancel' ? 0 : event.button;
    const bit = [1, 4, 2].at(button);
    if (button >= 0 && bit) {
      this.send({
        kind: event.buttons & bit ? abi.INPUT_BUTTON_DOWN : abi.INPUT_BUTTON_UP,
        button,
        position,
      });
    }
  }
}

/** Fills a zeroed seam_input_event. */
export function writeEvent(heap: Heap, at: Pointer, event: InputEvent): void {
  const { inputEvent } = abi;
  const { code } = event;
  const key =
    code === undefined ? 0 : heap.borrow((blocks) => heap.exports.seam_key_find(blocks.text(code)));
  heap.setU32(at + inputEvent.kind, event.kind);
  heap.setU32(at + inputEvent.key, key);
  heap.setU32(at + inputEvent.button, event.button ?? 0);
  heap.setFloats(at + inputEvent.position, event.position ?? []);
  heap.setFloats(at + inputEvent.motion, event.motion ?? []);
  heap.setFloats(at + inputEvent.wheel, [event.wheel ?? 0]);
  heap.setU32(at + inputEvent.character, event.character ?? 0);
  heap.setU32(at + inputEvent.pad, event.pad ?? 0);
  heap.setU32(
    at + (event.kind === abi.INPUT_PAD_AXIS ? inputEvent.padAxis : inputEvent.padButton),
    event.control ?? 0,
  );
  heap.setFloats(at + inputEvent.axisValue, [event.axisValue ?? 0]);
  heap.setU32(at + inputEvent.finger, event.finger ?? 0);
}
