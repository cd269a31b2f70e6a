import { SeamError } from '../core/errors.js';
import * as abi from '../generated/abi.js';
import type {
  ButtonName,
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

const encoder = new TextEncoder();

/** Keyboard, pointer and gamepads, as the fixed step sees them. */
export class GameInput extends InputMethods {
  readonly #key: SwitchInfo = blank();
  readonly #pointer: PointerInfo = blank();
  readonly #pads = new Map<number, PadInfo>();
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
