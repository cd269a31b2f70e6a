// The browser's gamepads, as Seam's input events.
import * as abi from './generated/abi.js';
import type { InputEvent } from './input.js';
import { optional } from './optional.js';

const MOST_PADS = 8;

const getGamepads = (): (Gamepad | null)[] => navigator.getGamepads();

export class Gamepads {
  /** The buttons and then the axes of each, as they were last sent. */
  private readonly pads = new Map<number, Float64Array>();
  private areAllowed = true;

  constructor(private readonly send: (event: InputEvent) => void) {}

  private connect(pad: number): Float64Array {
    const controls = new Float64Array(abi.PAD_BUTTONS + abi.PAD_AXES);
    this.pads.set(pad, controls);
    this.send({ kind: abi.INPUT_PAD_CONNECTED, pad });
    return controls;
  }

  private read(pad: number, { buttons, axes }: Gamepad): void {
    const known = this.pads.get(pad) ?? this.connect(pad);
    for (let control = 0; control < abi.PAD_BUTTONS; control++) {
      const value = Number(control < buttons.length && buttons[control].pressed);
      if (value !== known[control]) {
        known[control] = value;
        this.send({ kind: value ? abi.INPUT_PAD_DOWN : abi.INPUT_PAD_UP, pad, control });
      }
    }
    for (let control = 0; control < Math.min(axes.length, abi.PAD_AXES); control++) {
      const axisValue = axes[control];
      if (axisValue !== known[abi.PAD_BUTTONS + control]) {
        known[abi.PAD_BUTTONS + control] = axisValue;
        this.send({ kind: abi.INPUT_PAD_AXIS, pad, control, axisValue });
      }
    }
  }

  /** Gamepads send no events, so each frame asks, until the browser refuses. */
  poll(): void {
    const gamepads = this.areAllowed ? optional(getGamepads) : undefined;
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
