// What the page itself shows over the game: a progress bar, errors, a cue, and files to download.

const OVER_EVERY_LAYER = 'position: absolute; z-index: 2147483647; box-sizing: border-box';
const PILL = `display: flex; gap: 0.6em; align-items: center; padding: 0.5em 1em; border-radius: 8px;
  color: #fff; background: #000c; font: 15px system-ui, sans-serif; overflow-wrap: anywhere`;
const MOST_ERRORS = 50;

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  style: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.style.cssText = style;
  element.append(...children);
  return element;
}

function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  // With no type, a browser may give the name an ending of its own.
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

export class Notices {
  private readonly bar = create('progress', `${OVER_EVERY_LAYER}; left: 25%; top: 50%; width: 50%`);
  private readonly errors = create(
    'pre',
    'flex: 1; margin: 0; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; font: inherit',
  );
  private readonly banner = create(
    'div',
    `${OVER_EVERY_LAYER}; display: flex; gap: 1em; padding: 1em; width: 100%; max-height: 50%;
      color: #fff; background: #801c; font: 14px monospace`,
    this.errors,
  );
  /** Holds the cue and the offers, and lets the pointer through to the game. */
  private readonly footer = create(
    'div',
    `${OVER_EVERY_LAYER}; inset: auto 8px 15%; display: flex; flex-direction: column; gap: 4px;
      align-items: center; pointer-events: none`,
  );
  private readonly cue = create('div', PILL);
  private cueText?: string;
  private readonly offers = new Map<string, HTMLElement>();

  constructor(private readonly frame: HTMLElement) {
    this.bar.ariaLabel = 'Loading';
    this.errors.role = 'alert';
    this.footer.ariaLive = 'polite';
    this.cue.role = 'status';
    this.banner.append(
      this.createButton('Close', () => {
        this.banner.remove();
        this.errors.replaceChildren();
      }),
    );
    frame.append(this.bar, this.footer);
  }

  /** It hands the focus back, so that the keys stay the game's. */
  private createButton(label: string, act: () => void): HTMLElement {
    const style = 'flex: none; align-self: start; font: inherit; pointer-events: auto';
    const button = Object.assign(create('button', style, label), { type: 'button' });
    button.onclick = (event) => {
      event.stopPropagation();
      this.frame.parentElement?.focus();
      act();
    };
    return button;
  }

  showProgress(share: number): void {
    this.bar.value = share;
  }
  hideProgress(): void {
    this.bar.remove();
  }

  showError(message: string): void {
    console.error(message);
    this.addToBanner(message);
  }

  addToBanner(message: string): void {
    if (this.errors.childNodes.length < MOST_ERRORS) {
      this.errors.append(`${message}\n`);
    }
    if (!this.banner.parentNode) {
      this.frame.append(this.banner);
    }
  }

  /** Says why the game does not answer. With no text, the cue goes. */
  setCue(text?: string): void {
    if (text === this.cueText) {
      return;
    }
    this.cueText = text;
    if (text === undefined) {
      this.cue.remove();
    } else {
      this.cue.textContent = text;
      this.footer.append(this.cue);
    }
  }

  /** A path has one offer, of its latest contents. */
  offer(path: string, bytes: Uint8Array<ArrayBuffer>): void {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const offer = create(
      'div',
      PILL,
      `${path} is kept only until this page closes.`,
      this.createButton('Download', () => {
        download(name, bytes);
      }),
      this.createButton('Close', () => {
        this.withdrawOffer(path);
      }),
    );
    this.withdrawOffer(path);
    this.offers.set(path, offer);
    this.footer.append(offer);
  }

  withdrawOffer(path: string): void {
    this.offers.get(path)?.remove();
    this.offers.delete(path);
  }
}
