/** Whether a container gets the keys, and whether the player expects it to. */
export class Focus {
  private hasBeenSought = false;

  constructor(
    private readonly container: HTMLElement,
    signal: AbortSignal,
  ) {
    container.tabIndex = Math.max(container.tabIndex, 0);
    container.style.outline = 'none';
    container.addEventListener('focusin', () => (this.hasBeenSought = true), { signal });
    // A key that reaches the body was meant for no control of the page's.
    addEventListener('keydown', ({ target }) => (this.hasBeenSought ||= target === document.body), {
      signal,
    });
  }

  /** It is so also while the browser, or the page around an iframe, has the keys. */
  private get isActive(): boolean {
    const root = this.container.getRootNode() as Partial<DocumentOrShadowRoot>;
    return this.container.contains(root.activeElement ?? null);
  }

  get isHeld(): boolean {
    return this.isActive && document.hasFocus();
  }

  /** A game that is only watched wants no keys. */
  get isWanted(): boolean {
    return this.hasBeenSought || this.isActive;
  }
}
