// The browser's gamepads, as Seam's input events.
import * as abi from './generated/abi.js';
import type { InputEvent } from './input.js';
import { optional } from './optional.js';

const MOST_PADS = 8;

export class Gamepads {
  private readonly pads = new Map<number, number[]>();
  private areAllowed = true;

  constructor(private readonly send: (event: InputEvent) => void) {}

  private read(pad: number, gamepad: Gamepad): void {
    const buttons = Array.from({ length: abi.PAD_BUTTONS }, (_, index) =>
      Number(gamepad.buttons.at(index)?.pressed ?? false),
    );
    const now = [...buttons, ...gamepad.axes.slice(0, abi.PAD_AXES)];
    const before = this.pads.get(pad);
    if (!before) {
      this.send({ kind: abi.INPUT_PAD_CONNECTED, pad });
    }
    now.forEach((value, index) => {
      if (value === (before?.[index] ?? 0)) {
        return;
      }
      this.send(
        index < abi.PAD_BUTTONS
          ? { kind: value ? abi.INPUT_PAD_DOWN : abi.INPUT_PAD_UP, pad, control: index }
          : { kind: abi.INPUT_PAD_AXIS, pad, control: index - abi.PAD_BUTTONS, axisValue: value },
      );
    });
    this.pads.set(pad, now);
  }

  /** Gamepads send no events, so each frame asks, until the browser refuses. */
  poll(): void {
    const gamepads = this.areAllowed ? optional(() => navigator.getGamepads()) : undefined;
    this.areAllowed = gamepads !== undefined;
    for (let pad = 0; pad < MOST_PADS; pad++) {
      const gamepad = gamepads?.[pad];
      if (gamepad?.connected) {
        this.read(pad, gamepad);
      } else if (this.pads.delete(pad)) {
        this.send({ kind: abi.INPUT_PAD_DISCONNECTED, pad });
      }
    }
  }
}
