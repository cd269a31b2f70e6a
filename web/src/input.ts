// The page's keys and pointers, as Seam's input events.
import type { Pointer } from './exports.js';
import * as abi from './generated/abi.js';
import type { Heap } from './heap.js';
import { optional } from './optional.js';
import { Typing } from './typing.js';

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

/** Keys that the game's own text field acts on, or that would take the focus from it. */
const EDITING_KEYS = /^(Arrow\w+|Page\w+|Home|End|F1|Backspace|Delete|Tab)$/;

/** A slider keeps the focus after a drag, and needs only the keys that move it. */
function isForControl({ target, code }: KeyboardEvent): boolean {
  const control = target instanceof Element ? target.closest('input, select, textarea') : null;
  return control?.matches('[type=range]') ? /^(Arrow|Page|Home|End)/.test(code) : control !== null;
}

export class Input {
  readonly typing: Typing;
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
    this.typing = new Typing(keyTarget, frame, send, signal);
    // A finger that never landed tells the game of the touch screen, so that its controls are there
    // from the start.
    if (matchMedia('(pointer: coarse)').matches) {
      send({ kind: abi.INPUT_TOUCH_CANCEL, finger: abi.MAX_FINGERS - 1 });
    }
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
    const isTyped = event.target === this.typing.element;
    if (kind === abi.INPUT_KEY_DOWN && (isTyped ? event.isComposing : isForControl(event))) {
      return;
    }
    // A phone's keyboard names its Enter, and gives it no code.
    const code = event.code || (event.key === 'Enter' ? event.key : '');
    if ((isTyped ? EDITING_KEYS : CLAIMED_KEYS).test(code) && !event.altKey) {
      event.preventDefault();
    }
    if (!event.repeat) {
      this.send({ kind, code });
    }
  }

  private takeWheel(event: WheelEvent): void {
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : 3;
    event.preventDefault();
    this.send({ kind: abi.INPUT_WHEEL, wheel: -event.deltaY / notch });
  }

  private takeFinger({ type, pointerId }: PointerEvent, position: [number, number]): void {
    const finger = this.fingers.indexOf(type === 'pointerdown' ? undefined : pointerId);
    if (finger >= 0) {
      this.fingers[finger] =
        type === 'pointerdown' || type === 'pointermove' ? pointerId : undefined;
      this.send({ kind: TOUCH_KINDS[type as keyof typeof TOUCH_KINDS], finger, position });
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
    }
    if (event.pointerType === 'touch' || !event.isPrimary) {
      return;
    }
    if (event.type === 'pointerdown' && !document.pointerLockElement) {
      optional(() => {
        this.frame.setPointerCapture(event.pointerId);
      });
    }
    this.send({
      kind: abi.INPUT_POINTER_MOVE,
      position,
      motion: [event.movementX, event.movementY],
    });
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
