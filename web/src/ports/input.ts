import { SeamError } from '../core/errors.js';
import * as abi from '../generated/abi.js';
import type {
  ActionStateInfo,
  ButtonName,
  FingerInfo,
  InputEventDesc,
  KeyCode,
  PadAxisName,
  PadButtonName,
  PadInfo,
  PointerInfo,
  SwitchInfo,
} from '../generated/port-types.js';
import { InputMethods } from '../generated/ports.js';
import type { DeepReadonly } from '../fields/define.js';
import { blank } from './blank.js';
import * as check from './checks.js';
import { readVec2, writeVec2, type Vec2Input } from './vectors.js';

type Way = 'Left' | 'Right' | 'Up' | 'Down';

/** What an action can be bound to: a key, a button, or one direction of a stick. */
export type ControlName =
  | KeyCode
  | `Mouse${Capitalize<ButtonName>}`
  | `Pad${Capitalize<PadButtonName>}`
  | `${'Left' | 'Right'}Stick${Way}`;

const encoder = new TextEncoder();

/** Keyboard, pointer, fingers, gamepads and actions, as the fixed step sees them. */
export class GameInput extends InputMethods {
  readonly #key: SwitchInfo = blank();
  readonly #pointer: PointerInfo = blank();
  readonly #pads = new Map<number, PadInfo>();
  readonly #fingers = new Map<number, FingerInfo>();
  readonly #actions = new Map<string, ActionStateInfo>();
  /** Where `movePointer` has put it, until a step has seen that. */
  #moved?: { x: number; y: number; step: number };

  // ---- Reading the current step ----

  /** Whether the key went down since the last step. */
  wasPressed(key: KeyCode): boolean {
    return this.getKey(key, this.#key).pressed;
  }

  /** Whether the key went up since the last step. */
  wasReleased(key: KeyCode): boolean {
    return this.getKey(key, this.#key).released;
  }

  /** The same object each time, which reading this fills again. `getPointer()` gives a copy. */
  get pointer(): DeepReadonly<PointerInfo> {
    return this.getPointer(this.#pointer);
  }

  /** The same object for each index, as with `pointer`. */
  pad(index = 0): DeepReadonly<PadInfo> {
    const pad = this.getPad(index, this.#pads.get(index));
    this.#pads.set(index, pad);
    return pad;
  }

  /** The same object for each finger, as with `pointer`. */
  finger(index = 0): DeepReadonly<FingerInfo> {
    const finger = this.getFinger(index, this.#fingers.get(index));
    this.#fingers.set(index, finger);
    return finger;
  }

  // ---- Actions ----

  /** The same object for each action, as with `pointer`. */
  action(name: string): Readonly<ActionStateInfo> {
    const state = this.getAction(name, this.#actions.get(name));
    this.#actions.set(name, state);
    return state;
  }

  /** The first control that went down since the last step, for a menu that rebinds. */
  get pressedControl(): ControlName | null {
    const { core, heap } = this.marshal;
    const name = core.c.inputPressedControl(this.at);
    return name ? (heap.text(name) as ControlName) : null;
  }

  #readNames(nameAt: (index: number) => number): string[] {
    const { core, heap } = this.marshal;
    const names: string[] = [];
    for (let name = nameAt(0); name; name = nameAt(names.length)) {
      names.push(heap.text(name));
    }
    return core.finish(names);
  }

  getActionNames(): string[] {
    return this.#readNames((index) => this.marshal.core.c.inputActionName(this.at, index));
  }

  getBindings(action: string): ControlName[] {
    const m = this.marshal;
    const name = m.text(action, 'getBindings: action');
    return this.#readNames((index) => m.core.c.inputBinding(this.at, name, index)) as ControlName[];
  }

  #writeControls(controls: readonly ControlName[], method: string): number {
    const m = this.marshal;
    const texts = controls.map((control) => m.text(control, `${method}: controls`));
    const list = m.core.scratch.take(4 * texts.length);
    texts.forEach((text, index) => {
      m.heap.setU32(list + 4 * index, text);
    });
    return list;
  }

  /** Adds an action, or gives one of the usual ones other controls. */
  defineAction(action: string, controls: readonly ControlName[]): void {
    const m = this.marshal;
    const list = this.#writeControls(controls, 'defineAction');
    const name = m.text(action, 'defineAction: action');
    m.core.c.inputDefineAction(this.at, name, list, controls.length);
    m.core.finish();
  }

  /** Gives an action the controls that the player chose. */
  rebind(action: string, controls: readonly ControlName[]): void {
    const m = this.marshal;
    const list = this.#writeControls(controls, 'rebind');
    m.core.c.inputRebind(this.at, m.text(action, 'rebind: action'), list, controls.length);
    m.core.finish();
  }

  /** Forgets what the player chose for an action, or for all. */
  resetBindings(action?: string): void {
    const m = this.marshal;
    const name = action === undefined ? 0 : m.text(action, 'resetBindings: action');
    m.core.c.inputResetBindings(this.at, name);
    m.core.finish();
  }

  // ---- Playing the player's part. The next step sees each of these. ----

  #send(event: InputEventDesc): void {
    if (!this.push(event)) {
      const cause = this.isPlaying() ? 'a recording is playing' : 'it makes no sense';
      throw new SeamError('argument', `the input ${JSON.stringify(event)} was dropped: ${cause}`);
    }
  }

  /** The key stays down until it is released. */
  press(key: KeyCode): void {
    this.#send({ kind: 'keyDown', key });
  }

  release(key: KeyCode): void {
    this.#send({ kind: 'keyUp', key });
  }

  type(text: string): void {
    for (const letter of text) {
      this.#send({ kind: 'text', character: letter.codePointAt(0) });
    }
  }

  get #step(): number {
    return this.marshal.world.game.time.step;
  }

  get #position(): { x: number; y: number } {
    const { x, y } = this.#moved?.step === this.#step ? this.#moved : this.pointer.position;
    return { x, y };
  }

  /** To a point of the window. Its motion is the way from where it was. */
  movePointer(to: Vec2Input): void {
    const m = this.marshal;
    const from = this.#position;
    const at = m.core.scratch.take(abi.vec2.SIZE);
    writeVec2(m, at, to, 'movePointer: to');
    const position = readVec2(m, at, { x: 0, y: 0 });
    this.#send({
      kind: 'pointerMove',
      position,
      motion: [position.x - from.x, position.y - from.y],
    });
    this.#moved = { ...position, step: this.#step };
  }

  pressButton(button: ButtonName = 'left'): void {
    this.#send({ kind: 'buttonDown', button, position: this.#position });
  }

  releaseButton(button: ButtonName = 'left'): void {
    this.#send({ kind: 'buttonUp', button, position: this.#position });
  }

  /** A positive number of notches is away from the user. */
  turnWheel(notches: number): void {
    this.#send({ kind: 'wheel', wheel: notches });
  }

  #sendToPad(event: InputEventDesc): void {
    if (!this.pad(event.pad).connected) {
      this.#send({ kind: 'padConnected', pad: event.pad });
    }
    this.#send(event);
  }

  /** These three connect the pad if need be. */
  pressPad(padButton: PadButtonName, pad = 0): void {
    this.#sendToPad({ kind: 'padDown', pad, padButton });
  }

  releasePad(padButton: PadButtonName, pad = 0): void {
    this.#sendToPad({ kind: 'padUp', pad, padButton });
  }

  movePadAxis(padAxis: PadAxisName, axisValue: number, pad = 0): void {
    this.#sendToPad({ kind: 'padAxis', pad, padAxis, axisValue });
  }

  /** Holds an action at a value from 0 to 1, as a control on the screen does. */
  driveAction(action: string, value: number): void {
    this.#send({ kind: 'action', action, axisValue: value });
  }

  // ---- Recordings ----

  /**
   * Plays a recording in place of the player, from the next step on. `name` is what errors call it.
   * Gives its seed, which a game must have been made with to replay it, or 0 if it has none.
   */
  play(recording: string, name = 'recording'): number {
    const m = this.marshal;
    const seed = m.core.scratch.take(8);
    const text = m.text(recording, 'play: recording');
    const size = encoder.encode(recording).length;
    m.core.c.inputPlay(this.at, m.text(name, 'play: name'), text, size, seed);
    return m.core.finish(m.readLong(seed));
  }

  /** Keeps each event from the next step on. */
  startRecording(): void {
    const { core, world, heap } = this.marshal;
    const seed = core.c.worldSeed(world.at);
    core.c.inputStartRecording(this.at, heap.u32(seed), heap.u32(seed + 4));
    core.finish();
  }

  /** The text of what has been kept since `startRecording`. */
  getRecording(): string {
    const { core, heap } = this.marshal;
    const bytes = core.scratch.take(abi.bytes.SIZE);
    const isWritten = core.c.inputWriteRecording(this.at, bytes) !== 0;
    const data = heap.u32(bytes + abi.bytes.data);
    const text = isWritten ? heap.text(data) : null;
    heap.exports.free(data);
    return core.finish(text) ?? check.refuseNothing();
  }
}
