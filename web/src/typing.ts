// Typed text. It goes through a hidden input element, since only that brings up a phone's keyboard
// and hears an input method.
import * as abi from './generated/abi.js';
import type { InputEvent } from './input.js';

/** A phone's keyboard reports an erasure only when there is something to erase. */
const FILLER = ' ';

export class Typing {
  readonly element = document.createElement('input');
  /** What the game has been told that the element holds. */
  private told = [FILLER];
  private isEnabled = false;

  /** `keyTarget` has the focus while nothing is being typed. */
  constructor(
    private readonly keyTarget: HTMLElement,
    private readonly frame: HTMLElement,
    private readonly send: (event: InputEvent) => void,
    signal: AbortSignal,
  ) {
    const { element } = this;
    element.style.cssText =
      'position: absolute; left: 50%; top: 50%; width: 1px; opacity: 0; pointer-events: none; font-size: 16px';
    element.autocomplete = 'off';
    element.autocapitalize = 'off';
    element.tabIndex = -1;
    element.addEventListener('input', (event) => {
      this.tell((event as globalThis.InputEvent).isComposing);
    });
    element.addEventListener('compositionend', () => {
      this.tell(false);
    });
    // Some phones show their keyboard only for a focus that comes with a tap.
    for (const type of ['focus', 'pointerup']) {
      keyTarget.addEventListener(
        type,
        () => {
          this.takeFocus();
        },
        { signal },
      );
    }
  }

  setEnabled(enabled: boolean): void {
    this.isEnabled = enabled;
    if (enabled) {
      this.frame.append(this.element);
      this.clear();
      this.takeFocus();
      return;
    }
    if (this.element.matches(':focus')) {
      this.keyTarget.focus({ preventScroll: true });
    }
    this.element.remove();
  }

  private takeFocus(): void {
    if (this.isEnabled && this.keyTarget.matches(':focus')) {
      this.element.focus({ preventScroll: true });
    }
  }

  private clear(): void {
    this.element.value = FILLER;
    this.told = [FILLER];
  }

  /** An input method rewrites its word as it goes, so the game erases back to where they differ. */
  private tell(isComposing: boolean): void {
    const held = Array.from(this.element.value);
    let same = 0;
    while (same < held.length && held[same] === this.told[same]) {
      same++;
    }
    for (let index = same; index < this.told.length; index++) {
      this.send({ kind: abi.INPUT_KEY_DOWN, code: 'Backspace' });
      this.send({ kind: abi.INPUT_KEY_UP, code: 'Backspace' });
    }
    for (const character of held.slice(same)) {
      this.send({ kind: abi.INPUT_TEXT, character: character.codePointAt(0) });
    }
    this.told = held;
    if (!isComposing) {
      this.clear();
    }
  }
}
