// What the page itself shows over the game: a progress bar, and errors.

const OVER_EVERY_LAYER = 'position: absolute; z-index: 2147483647; box-sizing: border-box';

export class Notices {
  private readonly bar = document.createElement('progress');
  private readonly errors = document.createElement('pre');

  constructor(private readonly frame: HTMLElement) {
    this.bar.style.cssText = `${OVER_EVERY_LAYER}; left: 25%; top: 50%; width: 50%`;
    this.bar.ariaLabel = 'Loading';
    this.errors.style.cssText = `${OVER_EVERY_LAYER}; margin: 0; padding: 1em; width: 100%; max-height: 50%;
      overflow: auto; white-space: pre-wrap; color: #fff; background: #801c; font: 14px monospace`;
    this.errors.role = 'alert';
    frame.append(this.bar);
  }

  showProgress(share: number): void {
    this.bar.value = share;
  }
  hideProgress(): void {
    this.bar.remove();
  }

  showError(message: string): void {
    const mostLines = 50;
    console.error(message);
    if (this.errors.childNodes.length < mostLines) {
      this.errors.append(`${message}\n`);
    }
    this.frame.append(this.errors);
  }

  /** A line of the game's log. */
  log(line: string): void {
    const severity = /\b(note|warning|error): /.exec(line)?.[1];
    if (severity === 'error') {
      this.showError(line);
    } else if (severity === 'warning') {
      console.warn(line);
    } else {
      console.info(line);
    }
  }
}
